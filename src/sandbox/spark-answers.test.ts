/** Holds the sandbox to what Spark answered. `sandbox.oracle.ts` renews the answers. */
import { describe, expect, test } from 'vitest';
import { evaluate, expectSameCourse, observe, recording } from '../testing/sandbox/compare.ts';
import { ALL_QUERIES, REFUSED, titleOf } from '../testing/sandbox/expressions.ts';
import { SCRIPTS } from '../testing/sandbox/scripts.ts';

const { expressions, scripts } = recording();

test('every query and script has been put to Spark', () => {
  expect(expressions.map(([query]) => query)).toEqual(ALL_QUERIES);
  expect(Object.fromEntries(scripts.map(([name, script]) => [name, script]))).toMatchObject(SCRIPTS);
});

describe('an expression has Spark’s type and value, or fails as there', () => {
  test.each(expressions.map(([query, answer]) => [titleOf(query), query, answer] as const))(
    '%s',
    async (_, query, spark) => {
      const { isRefused, ...ours } = await evaluate(query);
      if (REFUSED.includes(query)) expect([isRefused, spark.error]).toEqual([true, undefined]);
      else expect(ours).toEqual(spark.error === undefined ? spark : { error: expect.any(String) });
    },
  );
});

test.each(scripts)('the script %s takes Spark’s course', async (_, script, steps) => {
  expectSameCourse(script, (await observe(script)).steps, steps);
});
