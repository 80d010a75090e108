import { lessonFigures } from './support/lesson-figures.ts';
import { staticHost } from './support/static-host.ts';
import { App, expect, test } from './support/test.ts';

test.use({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });

const panelOf = ({ page }: App) => page.locator('[data-lesson]');

async function arrivedAt(app: App, lesson: string, step: string) {
  await expect.poll(() => app.fields).toMatchObject({ lesson, step, table: expect.stringMatching(/^sample:/) });
  await expect(panelOf(app)).toHaveAttribute('aria-busy', 'false');
  await app.settled();
}

/** Goes through every step with the Next button. LESSON_SHOTS names a folder for a screenshot of each. */
async function walk(app: App, language: 'en' | 'ja') {
  const { page } = app;
  const panel = panelOf(app);
  await page.getByRole('link', { name: language === 'en' ? 'What a commit does' : 'コミットで起きること' }).click();
  for (const [lesson, steps] of Object.entries(lessonFigures())) {
    for (const [step, figures] of Object.entries(steps)) {
      await test.step(`${lesson}: ${step}`, async () => {
        await arrivedAt(app, lesson, step);
        const shown = await panel.locator('article b').allTextContents();
        const expected = figures.map((figure) => figure.toLocaleString('en-US'));
        // Japanese puts the whole before the part.
        if (language === 'en') expect.soft(shown).toEqual(expected);
        else expect.soft(shown.sort()).toEqual(expected.sort());
        expect.soft(/[ぁ-ん]/.test(await panel.locator('article p').first().innerText())).toBe(language === 'ja');
        await expect.soft(page.locator('[data-highlight]').first()).toBeInViewport({ ratio: 0.3 });
        await expect.soft(page.getByRole('alert')).toHaveCount(0);
        expect
          .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth))
          .toBeLessThanOrEqual(0);
        const shots = process.env.LESSON_SHOTS;
        if (shots)
          await page.screenshot({ path: `${shots}/${language}-${lesson}-${step}.png`, animations: 'disabled' });
        await panel.locator('button[data-variant=primary]').click();
      });
    }
  }
  await expect(app.headline).toHaveText(language === 'en' ? 'How Iceberg works' : 'Iceberg のしくみ');
}

test.describe('after one visit, under a sub-path', () => {
  test.use({ serviceWorkers: 'allow' });

  test('every step works offline, with the oracle’s figures', async ({ app: { page }, context }) => {
    test.slow();
    const site = await staticHost('dist', '/talks/2026/');
    const app = new App(page, site.url);
    await app.open('');
    await page.evaluate(() => navigator.serviceWorker.ready);
    site.close();
    await context.setOffline(true);
    await app.open('lessons');
    await expect(page.getByRole('status')).toContainText('work without a network');
    await walk(app, 'en');
  });
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 740 }, hasTouch: true });

  test('every step works in Japanese, with the oracle’s figures', async ({ app }) => {
    test.slow();
    await app.open('lessons', { lang: 'ja' });
    await walk(app, 'ja');
  });
});

test('a reader leaves the path and comes back', async ({ app, page }) => {
  const panel = panelOf(app);
  await app.open('lessons', { lesson: 'commit', step: 'second' });
  await arrivedAt(app, 'commit', 'second');
  await expect(panel.getByRole('group')).toContainText("INSERT INTO demo.shop.teas VALUES (4, 'Assam', 800)");
  const link = page.url();

  await app.goTo('Rows');
  await page.reload();
  await expect(app.headline).toHaveText('5 rows');
  await expect(panel).toContainText('You have left the path');
  await expect(page.locator('[data-highlight]')).toHaveCount(0);
  await panel.getByRole('link', { name: 'Back to this step' }).click();
  await expect(page.locator('[data-highlight]')).toContainText('reused');
  expect(page.url()).toBe(link);

  await page.keyboard.press('ArrowRight');
  await arrivedAt(app, 'commit', 'travel');
  await page.goBack();
  await arrivedAt(app, 'commit', 'second');

  await page.getByRole('link', { name: 'Lessons', exact: true }).click();
  await page.getByRole('link', { name: 'Continue at step 7' }).click();
  await arrivedAt(app, 'commit', 'second');
  await panel.getByRole('button', { name: 'Close the lesson' }).click();
  await expect(panel).toHaveCount(0);
  await expect(app.headline).toHaveText('2 data files in 2 manifests');
});

test('a clicker moves a presented lesson even from the predicate, where arrows do not', async ({ app, page }) => {
  await app.open('lessons', { lesson: 'layout', step: 'try', present: '1' });
  await arrivedAt(app, 'layout', 'try');
  await page.locator('.cm-content').fill('amount > 30');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await expect(app.headline).toHaveText('Reads 2 of 2 files');
  expect(app.fields.step).toBe('try');
  await page.keyboard.press('PageUp');
  await arrivedAt(app, 'layout', 'evolved');
  expect(app.fields.present).toBe('1');
});

test('a link to no lesson or no step falls back with a notice', async ({ app }) => {
  await app.open('lessons', { lesson: 'constructor' });
  await expect(panelOf(app)).toContainText('There is no lesson called “constructor”');
  await expect(app.headline).toHaveText('How Iceberg works');
  await app.open('lessons', { lesson: 'commit', step: '99' });
  await expect(panelOf(app)).toContainText(/no step called “99”.*An empty table/);
});

test('every lesson ends in an exercise, which its solution meets and its start does not', async ({ app, page }) => {
  test.slow();
  const lessons = Object.keys(lessonFigures());
  await app.open('lessons');
  for (const [i, lesson] of lessons.entries()) {
    await page.goto(`${app.url}#/lessons?lesson=${lesson}&step=try`);
    await panelOf(app).getByRole('link', { name: 'Try it yourself' }).click();
    const exercise = page.getByRole('region', { name: `Exercise ${i + 1}` });
    await exercise.getByText('Hint').click();
    await exercise.getByRole('button', { name: 'with a solution' }).click();
    await expect(page.getByRole('textbox')).toContainText(';');
    await app.settled();
    await expect(exercise.getByRole('status')).toHaveText(/^[01] of \d goals$/);
    await page.getByRole('button', { name: /^Run/ }).click();
    await expect(exercise.getByRole('status'), lesson).toHaveText('Solved');
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect(exercise.getByRole('status')).toHaveText(/goals$/);
  }
  await app.open('lessons');
  await expect(page.getByRole('link', { name: /^Exercise \d, solved$/ })).toHaveCount(lessons.length);
});

test('an exercise is marked by the table, whichever way it was reached', async ({ app, page }) => {
  const status = page.getByRole('region', { name: 'Exercise 4' }).getByRole('status');
  const run = async (statements: string) => {
    await page.getByRole('textbox').fill(statements);
    await page.getByRole('button', { name: /^Run/ }).click();
    await app.settled();
  };
  await app.open('sandbox', { exercise: 'updates' });
  await run('UPDATE demo.teas SET price = 550 WHERE id = 1');
  await expect(page.getByRole('img', { name: 'Met', exact: true })).toHaveCount(1);
  await run('DROP TABLE demo.teas');
  await expect(status).toHaveText('0 of 3 goals');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await app.open('sandbox', { exercise: 'updates' });
  await run(`ALTER TABLE demo.teas SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');
    DELETE FROM demo.teas WHERE id = 1; INSERT INTO demo.teas VALUES (1, 'Sencha', 550)`);
  await expect(status).toHaveText('Solved');
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await expect.poll(() => app.fields.lesson).toBe('lineage');
});

test('progress that the first release stored opens whole', async ({ app, page }) => {
  await app.open('');
  await page.evaluate(() => {
    localStorage.setItem('bergscope.lesson.commit', '{"version":1,"step":"try"}');
    localStorage.setItem('bergscope.lesson.layout', '{"version":1,"step":"evolved"}');
  });
  await app.open('lessons');
  const cards = page.getByRole('listitem');
  await expect(cards.first().locator('svg')).toHaveCount(1);
  await expect(page.getByRole('link', { name: /^Continue at step/ })).toHaveCount(1);
  await cards
    .nth(2)
    .getByRole('link', { name: /^Continue/ })
    .click();
  await arrivedAt(app, 'layout', 'evolved');
});

test('a link to another lesson holds, though the open one is drawn again before the link’s event', async ({
  app,
  page,
}) => {
  await app.open('lessons', { lesson: 'commit' });
  await expect(page.locator('[data-lesson]')).toHaveAttribute('aria-busy', 'false');
  await page.evaluate(async () => {
    history.pushState(null, '', '#/lessons?lesson=query&step=catalog');
    document.querySelector<HTMLElement>('[data-folded]')!.click();
    await new Promise(requestAnimationFrame);
    dispatchEvent(new HashChangeEvent('hashchange'));
  });
  await expect.poll(() => app.fields.table).toBeDefined();
  expect(app.fields).toMatchObject({ lesson: 'query', table: 'sample:purchases' });
});
