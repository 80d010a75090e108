import { writeFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { type Files, filesOf } from '../../src/testing/stand-ins/server.ts';
import { BUCKET, sampleObjects } from '../../src/testing/stand-ins/store.ts';
import { freePorts, installed, launch, succeeded } from './processes.ts';

export const KEYS = { accessKeyId: 'testkey', secretAccessKey: 'testsecret123' };
export const REGION = 'ap-northeast-1';
/** A copy of a sample, under a key that is easy to sign wrongly. */
export const ODD_KEY = 'copies/社員 a+b%3A(1)';

/** The samples where they say that they are, with no version hint, and more. */
export const objects: Files = new Map(
  [
    ...sampleObjects(),
    ...filesOf('public/samples/employees', `${ODD_KEY}/`),
    ...filesOf('fixtures/tables/view', 'view/'),
  ].filter(([key]) => !key.endsWith('version-hint.text')),
);

export const signer = (service: string, retries = 0) => new AwsClient({ ...KEYS, service, region: REGION, retries });

async function upload(url: string, prefix = ''): Promise<void> {
  // SeaweedFS answers 500 until its first volume is up.
  const s3 = signer('s3', 8);
  await succeeded(s3.fetch(`${url}/${BUCKET}`, { method: 'PUT' }));
  const waiting = [...objects].filter(([key]) => key.startsWith(prefix));
  const send = async () => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const path = next[0].split('/').map(encodeURIComponent).join('/');
      await succeeded(s3.fetch(`${url}/${BUCKET}/${path}`, { method: 'PUT', body: Buffer.from(next[1]) }));
    }
  };
  await Promise.all([send(), send(), send(), send()]);
}

/** Stops a server that could not be filled. */
async function filled<Server extends { close(): Promise<void> }>(
  server: Server,
  fill: () => Promise<unknown>,
): Promise<Server> {
  await fill().catch(async (error: unknown) => {
    await server.close();
    throw error;
  });
  return server;
}

export async function startMinio({ cors }: { cors: boolean }) {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  const close = await launch({
    command: (folder) => [
      `${installed()}/servers/bin/minio`,
      'server',
      `${folder}/data`,
      '--address',
      `127.0.0.1:${port}`,
      '--certs-dir',
      `${folder}/certs`,
    ],
    env: {
      MINIO_ROOT_USER: KEYS.accessKeyId,
      MINIO_ROOT_PASSWORD: KEYS.secretAccessKey,
      MINIO_SITE_REGION: REGION,
      MINIO_UPDATE: 'off',
      MINIO_BROWSER: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
      ...(!cors && { MINIO_API_CORS_ALLOW_ORIGIN: 'http://other.test' }),
    },
    ready: () => succeeded(signer('s3').fetch(url)),
  });
  return filled({ url, close }, () => upload(url));
}

/** Temporary credentials from MinIO's STS. */
export async function assumeRole(url: string) {
  const body = 'Action=AssumeRole&Version=2011-06-15&DurationSeconds=900';
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  const xml = await succeeded(signer('sts').fetch(url, { method: 'POST', headers, body }));
  const field = (name: string) => new RegExp(`<${name}>(.*?)</`).exec(xml)![1]!;
  return { id: field('AccessKeyId'), secret: field('SecretAccessKey'), token: field('SessionToken') };
}

/** SeaweedFS, whose catalog demands SigV4. */
export async function startSeaweed() {
  const ports = await freePorts(9);
  const names = ['master.port', 'volume.port', 'filer.port', 's3.port'].flatMap((name) => [name, `${name}.grpc`]);
  const url = `http://127.0.0.1:${ports[6]}`;
  const catalog = `http://127.0.0.1:${ports[8]}`;
  const close = await launch({
    command(folder) {
      const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }];
      const identity = { name: 'admin', credentials, actions: ['Admin', 'Read', 'Write', 'List', 'Tagging'] };
      writeFileSync(`${folder}/s3.json`, JSON.stringify({ identities: [identity] }));
      return [
        `${installed()}/servers/bin/weed`,
        ...'server -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -s3 -s3.iam=false'.split(' '),
        ...'-master.volumeSizeLimitMB=64 -volume.max=100 -volume.preStopSeconds=0'.split(' '),
        ...[...names, 's3.port.iceberg'].map((name, i) => `-${name}=${ports[i]}`),
        `-dir=${folder}`,
        `-filer.localSocket=${folder}/f.sock`,
        `-s3.localSocket=${folder}/s.sock`,
        `-s3.config=${folder}/s3.json`,
      ];
    },
    ready: () => succeeded(signer('s3tables').fetch(`${catalog}/v1/config`)),
  });
  return filled({ url, catalog, close }, async () => {
    const headers = { 'content-type': 'application/x-amz-json-1.1' };
    await succeeded(
      signer('s3tables').fetch(`${url}/buckets`, { method: 'PUT', headers, body: '{"name":"warehouse"}' }),
    );
    await upload(url, 'hr/');
  });
}

/** Iceberg's Java REST server, keeping its tables at `endpoint`. `more` may name another database. */
export async function startJavaCatalog(endpoint: string, more: Record<string, string> = {}) {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}`;
  const close = await launch({
    command(folder) {
      const classes = `${installed()}/rest-server`;
      const properties = {
        uri: `jdbc:sqlite:${folder}/catalog.db`,
        'jdbc.schema-version': 'V1',
        warehouse: `s3://${BUCKET}`,
        'io-impl': 'org.apache.iceberg.aws.s3.S3FileIO',
        'client.region': REGION,
        's3.endpoint': endpoint,
        's3.path-style-access': 'true',
        's3.access-key-id': KEYS.accessKeyId,
        's3.secret-access-key': KEYS.secretAccessKey,
        ...more,
      };
      const java = [
        'java',
        '-XX:TieredStopAtLevel=1',
        '-cp',
        [classes, `${classes}/*`, `${classes}/../jdbc/*`].join(delimiter),
      ];
      return [
        ...java,
        'org.apache.iceberg.rest.RestServer',
        String(port),
        ...Object.entries(properties).map((pair) => pair.join('=')),
      ];
    },
    ready: () => succeeded(fetch(`${url}/v1/config`)),
  });
  return { url, close };
}
