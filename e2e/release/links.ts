import type { Page } from '@playwright/test';

const PURCHASES = 'table=sample:purchases';
const EMPLOYEES = 'table=sample:employees';
const DECEMBER = "where=purchased_at = '2025-12' AND amount > 500";
const HR = 's3://bergscope-demo/hr/employees';
const FILE = `${HR}/data/00000-8-c98ea061-284b-4ff3-a804-d292fe275610-0-00001.parquet`;
const MANIFEST = `${HR}/metadata/0aa2fe81-8add-4545-af00-1dff35a04cb1-m1.avro`;
const V1 = '{web}/v1/metadata/00005-9bb332af-1f14-46a7-91c0-175de77fb512.metadata.json';
const VIEW = '{web}/view/metadata/00001-918ebcdf-a2e9-40c8-ab87-70134c495e2f.gz.metadata.json';
const STATISTICS =
  '{web}/statistics/metadata/00003-a561c1cd-4e02-45b4-a1ec-0c60cd83929d.metadata.json&sel=statistics:s3://bergscope-demo/test/statistics/metadata/670531139394848984-ac03a7c6-961d-41e2-be0a-7d679c1e17e2.stats';

/** A link, and then that link with each of `fields`. */
const varied = (link: string, ...fields: string[]) => [link, ...fields.map((field) => `${link}&${field}`)];

/** No two show the same, which the recorder checks, so a field that lost its effect fails its link. */
export const LINKS = [
  ...varied(`overview?${PURCHASES}`, 'at=fy2025', 'lang=ja', 'present=1'),
  ...varied(`overview?table=${VIEW}`, 'version=1'),
  ...varied(
    `tree?${EMPLOYEES}`,
    ...['pointer', 'metadata', 'list', `manifest:${MANIFEST}`, `file:${FILE}`].map((sel) => `sel=${sel}`),
    'at=seq:2&sel=snapshot',
    'metadata=00003-8cf03268-79fa-4b09-b8c3-e3880f45cd64.metadata.json',
  ),
  `tree?table=${STATISTICS}`,
  ...varied(`prune?${PURCHASES}&${DECEMBER}`, 'tz=Asia/Tokyo', 'at=seq:3'),
  ...varied(`prune?${PURCHASES}&${DECEMBER}&picture=ranges`, 'column=amount', 'zoom=1'),
  `prune?${EMPLOYEES}&where=id = 1&sel=file:${FILE}`,
  ...varied(
    `diff?${EMPLOYEES}&from=seq:2`,
    'to=seq:4',
    'where=salary > 70000',
    'to=seq:4&key=salary',
    'pair=rows',
    'kinds=updated,moved',
    'column=salary',
    `sel=row:2:${FILE}`,
    ...['breakdown', 'commits', 'methods', 'copies', 'rollback', 'audit'].map((tab) => `tab=${tab}`),
    'tab=bisect&where=salary > 75000',
    'tab=commits&commit=1824103490934045655',
    'tab=methods&method=changelog',
    'tab=methods&method=diff',
  ),
  ...varied(`diff?${EMPLOYEES}&from=seq:2&to=seq:4&tab=rollback`, 'target=7012798133041291257'),
  ...varied(
    'diff?table={web}/lineage-stale/metadata/00003-0fed8414-0b59-49d5-8ac0-d5be4385109e.metadata.json',
    'verify=1',
  ),
  ...varied(`rows?${EMPLOYEES}`, 'lineage=1', 'where=salary > 70000', 'at=main~3'),
  ...varied(`rows?${PURCHASES}&where=amount > 900`, 'at=audit', 'at=2026-01-01', 'tz=+09:00'),
  ...varied(`rows?table=${V1}`, 'root={web}/types'),
  ...varied('rows?table=hr.employees&catalog={catalog}&warehouse=lake&where=id = 2', 'follow=1'),
  ...varied('?catalog={catalog}', 'search=purch'),
  `metadata?${EMPLOYEES}`,
  ...varied(`metadata?${EMPLOYEES}&meta=files`, 'filter=content = 0', 'sort=-record_count', 'cols=file_path,content'),
  `metadata?${EMPLOYEES}&meta=sql&sql=SELECT count(*) FROM rows`,
  `metadata?${EMPLOYEES}&sql=SELECT count(*) FROM files`,
  ...varied(`health?${PURCHASES}`, 'finding=old-refs', 'days=0&keep=3', 'checks=storage'),
  'lessons',
  'lessons?lesson=commit',
  'lessons?lesson=commit&step=second',
  `nowhere?${EMPLOYEES}`,
  `rows?table=sample:teas&at=nothing`,
  'rows?table=sample:nothing',
];

export type Shown = Record<string, string[]>;

/** What the page answers and which choices it shows as made, apart from how it lays them out. */
export function shownOn(page: Page): Promise<Shown> {
  return page.evaluate(() => {
    const all = (selector: string, within: ParentNode = document) => [
      ...within.querySelectorAll<HTMLElement>(selector),
    ];
    const textOf = (element: HTMLElement) => element.textContent.replaceAll(/\s+/g, ' ').trim();
    const firstLineOf = (element: HTMLElement) => element.dataset.node ?? element.innerText.split('\n')[0].trim();
    const found = (selector: string, pattern: RegExp) =>
      all(selector).flatMap(({ innerText }) => innerText.match(pattern) ?? []);
    const valueOf = (element: HTMLElement) => (element as HTMLInputElement).value;
    const hasSelection = location.hash.includes('sel=');
    const shown = {
      language: [document.documentElement.lang],
      modes: [
        ...all('[data-presenting=true]').map(() => 'presenting'),
        ...all('button[aria-label="Present and share"] > [data-tone]').map(() => 'following'),
      ],
      lesson: all('[data-lesson] h2').map(textOf),
      view: all('nav [aria-current=page]').map(textOf),
      headline: all('main h1').map(textOf),
      failed: [String(all('main [role=alert]').length > 0)],
      chosen: [
        ...all('main :is([role=tab][aria-selected=true], [aria-pressed=true], [aria-current=true])').map(firstLineOf),
        ...all('main label:has(input:checked), main [aria-expanded=true] strong').map(textOf),
        ...all('main select').map(valueOf),
      ],
      checksDone: location.hash.startsWith('#/health') ? all('main [data-tone] strong:has(svg)').map(textOf) : [],
      typed: [
        ...all('main input:not([type=checkbox], [type=radio])').map(valueOf),
        ...all('main .cm-line:not(:has(.cm-placeholder))').map(textOf),
      ],
      columns: all('main [role=columnheader]').map(textOf),
      // As one text, so that their number and their order count too.
      rows: [
        all('main [role=row]:has([role=gridcell])')
          .slice(0, 6)
          .map((row) => all('[role=gridcell]', row).slice(0, 4).map(textOf).join(' | '))
          .join(' / '),
      ],
      snapshots: found('main [role=tabpanel]', /\bseq \d+|\b\d{17,19}\b/g),
      inspected: hasSelection ? found('aside', /[\w-]+\.(avro|parquet|stats|text)\b|\b\d{17,19}\b/g) : [],
      inspectorTab: hasSelection ? all('aside [role=tab][aria-selected=true]').map(textOf) : [],
    };
    return Object.fromEntries(
      Object.entries(shown)
        .map(([name, items]) => [name, [...new Set(items.filter(Boolean))]] as const)
        .filter(([, items]) => items.length > 0),
    );
  });
}
