import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const withoutBlocks = (file: string) => readFileSync(file, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');

/** The anchors that GitHub gives a page's headings. A repeated heading gets -1, -2 and so on. */
function anchorsOf(file: string): string[] {
  const slugs = [...withoutBlocks(file).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading!
      .replace(/\]\([^)]*\)/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

/** The relative targets of a page's links and pictures, in Markdown or HTML. */
function linksOf(file: string): string[] {
  const prose = withoutBlocks(file).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/(?:\]\(|^\[[^\]]+\]: +|\b(?:src|srcset|href)=")([^\s)"]+)/gm)]
    .map(([, link]) => link!)
    .filter((link) => !/^[a-z]+:/.test(link));
}

function brokenLinks(file: string): string[] {
  return linksOf(file).filter((link) => {
    const [path, anchor] = decodeURI(link).split('#');
    const target = path ? join(dirname(file), path) : file;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
}

const pages = [
  ...readdirSync('.'),
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((name) => join('docs', name)),
].filter((name) => name.endsWith('.md'));

test.for(pages)('every relative link and anchor in %s resolves', (page) => {
  expect(brokenLinks(page)).toEqual([]);
});

test('the index lists every page of the manual', () => {
  const listed = linksOf('docs/README.md').map((link) => join('docs', link));
  expect(pages.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual(['docs/README.md']);
});

test('a missing file, picture or heading is found, and code is passed over', () => {
  const folder = mkdtempSync(join(tmpdir(), 'docs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'b.md'), "# The sandbox's `SQL`\n## 準備\n## 準備\n```sh\n# comment\n```\n");
  writeFileSync(
    join(folder, 'a.md'),
    [
      '# Here',
      '[a](#here) [a](b.md#the-sandboxs-sql) [a](b.md#準備-1) [a](https://example.com) `[a](code.md)`',
      '[a](gone.md) ![a](gone.png) <img src="gone.svg"> [a](#gone) [a](b.md#comment) [a](b.md#準備-2)',
    ].join('\n'),
  );
  const broken = ['gone.md', 'gone.png', 'gone.svg', '#gone', 'b.md#comment', 'b.md#準備-2'];
  expect(brokenLinks(join(folder, 'a.md'))).toEqual(broken);
});
