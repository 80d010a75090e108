import { writeFileSync } from 'node:fs';
import { BUCKET } from '../../src/testing/stand-ins/store.ts';
import { startLauncher } from '../support/launcher.ts';
import { connect, expect, expectSample, failingStep, persisted, test, typeLocation } from '../support/opening.ts';
import type { App } from '../support/test.ts';
import { succeeded } from './processes.ts';
import { assumeRole, KEYS, ODD_KEY, REGION, signer, startMinio } from './servers.ts';
import { expectRows, failureOf, KEY_PROPERTIES, KEY_VARIABLES, sets } from './support.ts';

const PURCHASES = `s3://${BUCKET}/sales/purchases`;

async function connectToBucket(app: App, fields: Record<string, string>): Promise<void> {
  await app.open('');
  await app.page.getByRole('button', { name: 'Connect to a catalog' }).click();
  await app.page.getByLabel('Service').selectOption('No catalog: a private bucket');
  await connect(app.page, { 'S3 access key ID': KEYS.accessKeyId, 'S3 secret key': KEYS.secretAccessKey, ...fields });
}

test.describe('MinIO with CORS', () => {
  let minio: Awaited<ReturnType<typeof startMinio>>;
  test.beforeAll(async () => {
    minio = await startMinio({ cors: true });
  });
  test.afterAll(() => minio?.close());

  test('the page lists and reads with keys, and finds the region itself', async ({ app, page }) => {
    await connectToBucket(app, {
      Location: `s3://${BUCKET}`,
      'S3 endpoint': minio.url,
      'S3 secret key': 'mistyped',
      'S3 region': REGION,
    });
    await expect(failingStep(page)).toContainText(/^Sign in.*The secret key does not belong to this access key/);
    await connect(page, { 'S3 secret key': KEYS.secretAccessKey, 'S3 region': 'eu-west-1' });
    await expect(app.headline).toHaveText('3 tables and 1 view');
    await page.getByRole('link', { name: '社員' }).click();
    await expectSample(app, 'employees');
    expect(await persisted(page)).not.toContain(KEYS.secretAccessKey);
  });

  test('session credentials work in the page and the commands', async ({ app }) => {
    const { id, secret, token } = await assumeRole(minio.url);
    await connectToBucket(app, {
      Location: PURCHASES,
      'S3 endpoint': minio.url,
      'S3 access key ID': id,
      'S3 secret key': secret,
      'S3 session token': token,
    });
    await expectSample(app, 'purchases');
    const env = { AWS_ENDPOINT_URL: minio.url, AWS_ACCESS_KEY_ID: id, AWS_SECRET_ACCESS_KEY: secret };
    await expectRows('purchases', [PURCHASES], { ...env, AWS_SESSION_TOKEN: token });
    expect(await failureOf([PURCHASES], env)).toContain('refused with your credentials');
  });

  test('the commands take --set or a profile, and say what is wrong', async () => {
    const endpoint = { 's3.endpoint': minio.url };
    await expectRows('employees', [`s3a://${BUCKET}/${ODD_KEY}/`, ...sets({ ...endpoint, ...KEY_PROPERTIES })]);
    const config = test.info().outputPath('config');
    writeFileSync(
      config,
      `[profile lake]\naws_access_key_id=${KEYS.accessKeyId}\naws_secret_access_key=${KEYS.secretAccessKey}\n`,
    );
    await expectRows('purchases', [PURCHASES, ...sets(endpoint)], { AWS_PROFILE: 'lake', AWS_CONFIG_FILE: config });

    expect(await failureOf([PURCHASES, ...sets(endpoint)])).toContain('cannot be read without credentials');
    expect(await failureOf(['s3://absent/t', ...sets(endpoint)], KEY_VARIABLES)).toContain('has no bucket “absent”');
    const slowClock = test.info().outputPath('slow-clock.cjs');
    writeFileSync(
      slowClock,
      'const now = Date.now; Date = class extends Date { constructor(...a) { super(...(a.length ? a : [Date.now()])); } static now() { return now() - 7200e3; } };',
    );
    const env = { ...KEY_VARIABLES, AWS_REGION: REGION, NODE_OPTIONS: `--require ${JSON.stringify(slowClock)}` };
    expect(await failureOf([PURCHASES, ...sets(endpoint)], env)).toContain('clock is 120 minutes slow');
  });

  test('a public bucket needs no keys, by s3:// or by its URL', async ({ app }) => {
    const statement = {
      Effect: 'Allow',
      Principal: '*',
      Action: ['s3:GetObject', 's3:ListBucket'],
      Resource: [`arn:aws:s3:::${BUCKET}`, `arn:aws:s3:::${BUCKET}/*`],
    };
    const body = JSON.stringify({ Version: '2012-10-17', Statement: [statement] });
    await succeeded(signer('s3').fetch(`${minio.url}/${BUCKET}?policy`, { method: 'PUT', body }));
    await expectRows('employees', [`s3://${BUCKET}/hr/employees`, ...sets({ 's3.endpoint': minio.url })]);
    await app.open('');
    await typeLocation(app, `${minio.url}/${BUCKET}/hr/employees`);
    await expectSample(app, 'employees');
  });
});

test('MinIO without CORS: the page gives the fix, and the launcher gets through', async ({ app, page, keep }) => {
  const minio = await keep(startMinio({ cors: false }));
  await connectToBucket(app, { Location: PURCHASES, 'S3 endpoint': minio.url });
  await expect(failingStep(page)).toContainText(`MINIO_API_CORS_ALLOW_ORIGIN=${new URL(app.url).origin}`);
  const command = await failingStep(page).locator('pre').first().innerText();
  const args = command
    .replace('access-key-id=…', `access-key-id=${KEYS.accessKeyId}`)
    .replace('…', KEYS.secretAccessKey)
    .split(' ');
  await page.goto((await keep(startLauncher(args.slice(1)))).link);
  await expectSample(app, 'purchases');
});
