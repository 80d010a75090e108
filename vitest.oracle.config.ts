import { defineConfig } from 'vitest/config';
import app from './vite.config.ts';

const HALF_HOUR = 30 * 60_000;

// Each *.oracle.ts file asks live Spark. With BERGSCOPE_ORACLE=short, each asks just a little.
export default defineConfig((environment) => ({
  ...app(environment),
  test: {
    chaiConfig: { truncateThreshold: 300 },
    include: ['src/**/*.oracle.ts'],
    fileParallelism: false,
    server: app(environment).test.server,
    testTimeout: HALF_HOUR,
    hookTimeout: HALF_HOUR,
  },
}));
