/** The built app in a fresh Chromium, timed from inside the page. */
import { readFileSync } from 'node:fs';
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../e2e/support/chromium.ts';
import { staticHost } from '../e2e/support/static-host.ts';
import type { Sample } from './contest.ts';
import type { Table } from './tables.ts';
import { takeTraffic } from './traffic.ts';

interface Probe {
  /** When the step under way began. The first begins with the navigation, at 0. */
  began: number;
  headlines: { text: string; at: number }[];
  /** When the view last began or finished loading. */
  toggled: number;
  longestTaskMs: number;
}

type Usage = Pick<Sample, 'cpuSeconds' | 'peakBytes' | 'traffic'>;

declare const probe: Probe;

export const PATIENCE_MS = 600_000;

function install(): void {
  const own: Probe = { began: 0, headlines: [], toggled: 0, longestTaskMs: 0 };
  Object.assign(globalThis, { probe: own });
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) own.longestTaskMs = Math.max(own.longestTaskMs, duration);
  }).observe({ type: 'longtask' });
  new MutationObserver(() => {
    const text = document.querySelector('main h1')?.textContent;
    if (text && text !== own.headlines.at(-1)?.text) own.headlines.push({ text, at: performance.now() });
  }).observe(document, { subtree: true, childList: true, characterData: true });
  new MutationObserver(() => (own.toggled = performance.now())).observe(document, {
    subtree: true,
    attributeFilter: ['aria-busy'],
  });
  for (const type of ['beforeinput', 'click', 'popstate'])
    addEventListener(type, (event) => Object.assign(own, { began: event.timeStamp }), true);
}

export class Tab {
  readonly page: Page;
  readonly #link: (view: string, fields: Record<string, string>) => string;
  readonly #usage: () => Promise<Usage>;

  constructor(page: Page, link: (view: string, fields: Record<string, string>) => string, usage: () => Promise<Usage>) {
    this.page = page;
    this.#link = link;
    this.#usage = usage;
  }

  /** Loads the page the first time, and afterwards only changes its link. */
  async go(view: string, fields: Record<string, string> = {}): Promise<void> {
    await this.page.goto(this.#link(view, fields), { waitUntil: 'commit' });
  }

  /** The time from the last step to a new headline that matches. The answer is the number in its first group. */
  async headline(pattern: RegExp): Promise<Sample> {
    const found = await this.page.waitForFunction(
      (source) => {
        const shown = probe.headlines.find(({ text, at }) => at > probe.began && new RegExp(source).test(text));
        return shown && { text: shown.text, seconds: (shown.at - probe.began) / 1000 };
      },
      pattern.source,
      { polling: 100 },
    );
    const { text, seconds } = (await found.jsonValue())!;
    const count = pattern.exec(text)![1]?.replaceAll(',', '');
    return { ...(await this.finish(seconds)), ...(count && { answer: { count: Number(count) } }) };
  }

  /** The time from the last step until nothing in the view is loading. */
  async idle(): Promise<Sample> {
    const sample = await this.headline(/./);
    const seconds = await this.page.evaluate(() => (probe.toggled - probe.began) / 1000);
    return { ...sample, seconds: Math.max(seconds, sample.seconds) };
  }

  /** The time from choosing a format until its file is saved. */
  async exported(format: string, check: (path: string) => Promise<void>): Promise<Sample> {
    const { page } = this;
    await page.getByRole('button', { name: 'Export' }).click();
    const saving = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: format, exact: true }).click();
    const path = await (await saving).path();
    const sample = await this.finish(await page.evaluate(() => (performance.now() - probe.began) / 1000));
    await check(path);
    return sample;
  }

  /** Lets the rest of the view load, so that its memory and its tasks are counted too. */
  async finish(seconds: number): Promise<Sample> {
    const { page } = this;
    await page.locator('main[aria-busy="false"]').waitFor();
    const alerts = await page.getByRole('alert').allTextContents();
    if (alerts.length > 0) throw new Error(`The page says: ${alerts.join(' ')}`);
    const longestTaskMs = await page.evaluate(() => {
      const longest = probe.longestTaskMs;
      probe.longestTaskMs = 0;
      return longest;
    });
    return { seconds, longestTaskMs, ...(await this.#usage()) };
  }
}

// The worker runs in the page's process. Only Linux says what a process's peak was.
export function peakOf(pids: number[]): Pick<Sample, 'peakBytes'> {
  if (process.platform !== 'linux') return {};
  const kibibytes = (pid: number) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
  return { peakBytes: 1024 * Math.max(...pids.map(kibibytes)) };
}

/** Serves the app and a table on loopback, each of the table's requests `delayMs` late. */
export async function inTab<T>(
  table: Pick<Table, 'folder' | 'hosted'>,
  drive: (tab: Tab) => Promise<T>,
  delayMs = 0,
): Promise<T> {
  const [site, host] = await Promise.all([staticHost('dist'), staticHost(table.folder, '/', delayMs)]);
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US' });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.addInitScript(`(${install.toString()})()`);
    const session = await browser.newBrowserCDPSession();
    let spent = 0;
    const usage = async () => {
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      const pages = processInfo.filter(({ type }) => type === 'renderer');
      const earlier = spent;
      spent = pages.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
      return { cpuSeconds: spent - earlier, traffic: takeTraffic(host), ...peakOf(pages.map(({ id }) => id)) };
    };
    const link = (view: string, fields: Record<string, string>) =>
      `${site.url}#/${view}?${new URLSearchParams({ table: host.url + table.hosted, ...fields }).toString()}`;
    return await drive(new Tab(page, link, usage));
  } finally {
    await browser.close();
    site.close();
    host.close();
  }
}
