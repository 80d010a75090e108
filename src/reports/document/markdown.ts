import type { Messages } from '../../messages/index.ts';
import type { Phrase } from '../../messages/phrase.ts';
import { printable } from '../text-table.ts';
import type { Block, TableCell } from './blocks.ts';

/** Table data must not become markup, a link or a mention. */
const escaped = (text: string): string =>
  printable(text).replace(/[\\`*_[\]<>|~&@#!$]|:(?=\/\/)|(?<=www)\./gi, (char) =>
    char === '@' ? '@\u200b' : `\\${char}`,
  );

/** Longer than any run of backticks within. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));

function inline(phrase: Phrase): string {
  const parts = phrase.map((part) => {
    if (typeof part === 'string') return escaped(part);
    if ('strong' in part) return `**${escaped(part.strong)}**`;
    if ('struck' in part) return `~~${escaped(part.struck)}~~`;
    if ('faint' in part) return `*${escaped(part.faint)}*`;
    const [fence, pad] = [fenceFor(part.code, 1), part.code.includes('`') ? ' ' : ''];
    return fence + pad + printable(part.code) + pad + fence;
  });
  return parts.join('');
}

function bars(counts: number[], most: number): string {
  return counts.map((count) => (count === 0 ? '·' : '▁▂▃▄▅▆▇█'[Math.floor(7 * Math.sqrt(count / most))])).join('');
}

function cellText(
  cell: TableCell,
  {
    diff: {
      happened: { chart },
    },
  }: Messages,
): string {
  if (Array.isArray(cell)) return inline(cell);
  if ('share' in cell) return '█'.repeat(Math.ceil(20 * cell.share));
  const { before, after, labels, scale } = cell.shift;
  if (scale === 'values')
    return escaped(before.map((count, i) => chart.bar(labels[i] ?? chart.others, count, after[i]!)).join('; '));
  const most = Math.max(...before, ...after);
  return `${chart.old} \`${bars(before, most)}\` ${chart.new} \`${bars(after, most)}\` ${escaped(chart.range(labels[0]!, labels[1]!, scale === 'logarithmic'))}`;
}

export function markdownOf(blocks: Block[], messages: Messages): string {
  const texts = blocks.map((block) => {
    if ('title' in block) return `## ${escaped(block.title)}`;
    if ('heading' in block) return `### ${escaped(block.heading)}`;
    if ('paragraph' in block) return inline(block.paragraph);
    if ('note' in block) return `> ${escaped(block.note)}`;
    if ('list' in block) return block.list.map((item) => `- ${inline(item)}`).join('\n');
    if ('code' in block)
      return [fenceFor(block.code, 3), ...block.code.split('\n').map(printable), fenceFor(block.code, 3)].join('\n');
    const { header, rows } = block;
    const lines = [
      header.map(escaped),
      header.map(() => '---'),
      ...rows.map((row) => row.map((cell) => cellText(cell, messages))),
    ];
    return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  });
  return `${texts.join('\n\n')}\n`;
}
