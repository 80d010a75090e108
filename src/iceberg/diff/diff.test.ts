import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkChangelog, checkPairs, LONG_HISTORIES } from '../../testing/diff-checks.ts';
import { FIXTURES } from '../../testing/fixtures.ts';
import { Recorded } from '../../testing/recorded.ts';

const RANDOM = 'fixtures/tables/random';

// The stale table's writer breaks the rule that an unverified diff relies on.
const fixtures = FIXTURES.filter((name) => name !== 'lineage-stale');

describe("every pair of snapshots differs as Spark's two reads do", () => {
  // `npm run test:oracle` tries the pairs that are left out here.
  test.each(fixtures)('%s', async (name) => {
    await checkPairs(await Recorded.open(name), {}, LONG_HISTORIES.includes(name) ? 23 : 1);
  });

  describe.each(readdirSync(RANDOM))('random %s', (name) => {
    test('paired by default', async () => checkPairs(await Recorded.open(`${RANDOM}/${name}`)));
    test.each([{ key: ['id'] }, { key: ['region', 'info.a'] }, { wholeRows: true }])('some, by %j', async (options) => {
      await checkPairs(await Recorded.open(`${RANDOM}/${name}`), options, 17);
    });
  });
});

describe('the changelog equals create_changelog_view, or knows that Spark refuses', () => {
  test.each(readdirSync(RANDOM))('%s', async (name) => {
    const recorded = await Recorded.open(`${RANDOM}/${name}`);
    if (name.endsWith('copy-on-write')) expect(recorded.answers.changelog_by_id?.length).toBeGreaterThan(20);
    await checkChangelog(recorded);
  });
});
