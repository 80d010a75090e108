import fc from 'fast-check';
import { expect } from 'vitest';
import { applyEdits, fuzz, pick, textEdits, unlessNamed } from '../../testing/fuzz.ts';
import { ALL_QUERIES } from '../../testing/sandbox/expressions.ts';
import { attempt, causeOf } from '../../testing/sandbox/run.ts';
import { SCRIPTS } from '../../testing/sandbox/scripts.ts';
import { respelled } from '../respell.ts';
import { parseStatement } from './statements.ts';
import { piecesOf, tokensOf } from './tokens.ts';

const wordsOf = (text: string) => tokensOf(text).map(({ from, to }) => text.slice(from, to));
const QUERIES = ALL_QUERIES.map((query) => wordsOf(`CREATE TABLE demo.made AS ${query}`));
const STATEMENTS = [...Object.values(SCRIPTS).flatMap(({ statements }) => statements.map(wordsOf)), ...QUERIES];
const ODD = ['(', ')', ',', '.', '*', '-', 'NULL', "''", '0', '1e999', '9'.repeat(40), 'constructor', '`__proto__`'];
const WORDS = [...new Set(STATEMENTS.flat()), ...Array(20).fill(ODD).flat()];
const SIGNS = [...'\'"`\\;\n\r 　（'.split(''), '/*', '*/', '--', "r'", '\\U00110000', '\\u', '\ud800', '😀'];

fuzz(
  'a statement is parsed, or refused with a reason',
  1500,
  fc.tuple(pick, textEdits(WORDS), textEdits(SIGNS)),
  async ([index, words, signs]) => {
    const script = applyEdits(applyEdits(STATEMENTS[index % STATEMENTS.length]!, words).join(' '), signs.slice(2)).join(
      '',
    );
    const pieces = piecesOf(script);
    expect(pieces.map(({ line }) => line)).toEqual(
      pieces.map(({ from }) => script.slice(0, from).split(/\r\n?|\n/).length),
    );
    const parsed = await unlessNamed(() => pieces.map((piece) => [parseStatement(piece), respelled(piece)]));
    return parsed !== undefined;
  },
);

/** A word gives way to another that stands after the same word somewhere, so the statement often still parses. */
const FOLLOWERS = new Map<string, string[]>();
for (const words of STATEMENTS)
  for (const [i, word] of words.entries()) {
    if (!FOLLOWERS.has(words[i - 1]!)) FOLLOWERS.set(words[i - 1]!, ODD.slice(6));
    if (!FOLLOWERS.get(words[i - 1]!)!.includes(word)) FOLLOWERS.get(words[i - 1]!)!.push(word);
  }

const scripts = Object.values(SCRIPTS).map(({ statements }) => statements);

fuzz('an odd statement is run, or refused with a reason', 30, fc.tuple(pick, pick, pick, pick), async (picks) => {
  const [script, index, place, choice] = picks;
  const own = scripts[script % (2 * scripts.length)];
  const words = own ? wordsOf(own[index % own.length]!) : QUERIES[index % QUERIES.length]!;
  // A query's own expression comes first, before the row that all of them share.
  const at = own ? place % words.length : 7 + (place % Math.max(1, words.indexOf('FROM') - 9));
  const followers = FOLLOWERS.get(words[at - 1]!) ?? ODD;
  const text = words.toSpliced(at, 1, followers[choice % followers.length]!).join(' ');
  const { statements } = await attempt([...(own?.slice(0, 2) ?? []), text]);
  const problem = causeOf(statements.at(-1)!.problem);
  expect(problem?.code, `${text}: ${JSON.stringify(problem)}`).not.toBe('internal');
  return !problem;
});
