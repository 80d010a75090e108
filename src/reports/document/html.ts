/** One page that needs no script, font or network, and whose own policy forbids them. */
import type { Shift } from '../../explorer/diff/what-happened.ts';
import type { Messages } from '../../messages/index.ts';
import type { Phrase } from '../../messages/phrase.ts';
import { printable } from '../text-table.ts';
import type { Block, TableCell } from './blocks.ts';

const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#dfe6ee, #263343); --soft: light-dark(#f0f4f8, #1a2430); --muted: light-dark(#576679, #98a8bb); }
body { max-width: 1080px; margin: 32px auto; padding: 0 20px; color: light-dark(#16212e, #e4ebf3); background: light-dark(#fff, #0c1219); font: 15px/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 26px; line-height: 1.25; }
h2 { margin: 28px 0 8px; font-size: 17px; }
h2[class] { padding-left: 10px; border-left: 4px solid var(--muted); }
h2.good { border-color: #1a9c68; } h2.warning { border-color: #e08a12; } h2.critical { border-color: #dc463c; }
ul { padding-left: 20px; } li { margin: 5px 0; }
code, pre { border-radius: 4px; background: var(--soft); font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; }
code { padding: 1px 4px; } pre { padding: 10px 12px; }
blockquote { margin: 12px 0; padding: 8px 12px; border-left: 4px solid #e08a12; background: var(--soft); }
div { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 18px 5px 0; border-bottom: 1px solid var(--line); text-align: left; white-space: pre; }
th, i, del, small { color: var(--muted); } .figure { text-align: right; }
svg { margin-right: 10px; vertical-align: middle; } .old { fill: light-dark(#a9b6c5, #56677c); } .new { fill: #e08a12; } .share { fill: #1780dc; }`;

const escaped = (text: string): string => printable(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

const TAGS: Record<string, string> = { code: 'code', strong: 'strong', struck: 'del', faint: 'i' };

const inline = (phrase: Phrase): string =>
  phrase
    .map((part) =>
      typeof part === 'string'
        ? escaped(part)
        : Object.entries(part)
            .map(([kind, text]) => `<${TAGS[kind]}>${escaped(text)}</${TAGS[kind]}>`)
            .join(''),
    )
    .join('');

const CHART = { width: 200, height: 30 };

function chartOf(
  { before, after, labels, scale }: Shift,
  {
    diff: {
      happened: { chart },
    },
  }: Messages,
): string {
  const [most, step] = [Math.max(...before, ...after), CHART.width / Math.max(6, before.length)];
  const bar = (name: string, count: number, x: number) => {
    const height = count > 0 ? Math.max(1.5, CHART.height * Math.sqrt(count / most)) : 0;
    return `<rect class="${name}" x="${x.toFixed(1)}" y="${(CHART.height - height).toFixed(1)}" width="${(0.42 * step).toFixed(1)}" height="${height.toFixed(1)}"/>`;
  };
  const bars = before.map((count, i) => bar('old', count, i * step) + bar('new', after[i]!, (i + 0.44) * step));
  const caption =
    scale === 'values'
      ? before.map((count, i) => chart.bar(labels[i] ?? chart.others, count, after[i]!)).join('; ')
      : chart.range(labels[0]!, labels[1]!, scale === 'logarithmic');
  return `<svg width="${CHART.width}" height="${CHART.height}" aria-hidden="true">${bars.join('')}</svg><small style="white-space: normal">${escaped(caption)}</small>`;
}

function cellHtml(cell: TableCell, messages: Messages): string {
  if (Array.isArray(cell)) return inline(cell);
  if ('shift' in cell) return chartOf(cell.shift, messages);
  return `<svg width="300" height="12" aria-hidden="true"><rect class="share" width="${Math.ceil(300 * cell.share)}" height="12"/></svg>`;
}

export function htmlOf(blocks: Block[], messages: Messages): string {
  const body = blocks.map((block) => {
    if ('title' in block) return `<h1>${escaped(block.title)}</h1>`;
    if ('heading' in block) return `<h2${block.tone ? ` class="${block.tone}"` : ''}>${escaped(block.heading)}</h2>`;
    if ('paragraph' in block) return `<p>${inline(block.paragraph)}</p>`;
    if ('note' in block) return `<blockquote>${escaped(block.note)}</blockquote>`;
    if ('list' in block) return `<ul>${block.list.map((item) => `<li>${inline(item)}</li>`).join('\n')}</ul>`;
    if ('code' in block) return `<pre>${block.code.split('\n').map(escaped).join('\n')}</pre>`;
    const line = (tag: string, cells: string[]) =>
      `<tr>${cells.map((cell, i) => `<${tag}${block.isFigure?.(i) ? ' class="figure"' : ''}>${cell}</${tag}>`).join('')}</tr>`;
    const rows = block.rows.map((row) =>
      line(
        'td',
        row.map((cell) => cellHtml(cell, messages)),
      ),
    );
    return `<div tabindex="0"><table>${[line('th', block.header.map(escaped)), ...rows].join('\n')}</table></div>`;
  });
  const [first] = blocks;
  return `<!doctype html>
<html lang="${messages.language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${first && 'title' in first ? escaped(first.title) : ''}</title>
<style>${STYLE}
</style>
</head>
<body>
<main>
${body.join('\n')}
</main>
</body>
</html>
`;
}
