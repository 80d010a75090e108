import { defineConfig } from '@playwright/test';
import { findChromium } from './e2e/support/chromium.ts';

// Each project is a suite with its own script; docs/contributing/testing.md says what each needs.
export default defineConfig({
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // These only end a test that hangs, so they leave room for a machine many times slower than usual.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    // Saving the app for offline use would add hundreds of requests to every test; offline.spec.ts allows it.
    serviceWorkers: 'block',
    actionTimeout: 60_000,
    launchOptions: {
      executablePath: findChromium(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      ],
    },
  },
  projects: [
    { name: 'journeys', testDir: 'e2e', testMatch: /e2e[\\/][^\\/]+\.spec\.ts$/ },
    { name: 'accessibility', testDir: 'e2e/accessibility' },
    { name: 'corpus', testDir: 'e2e/corpus' },
    { name: 'firefox', testDir: 'e2e/firefox' },
    { name: 'install', testDir: 'e2e/install', timeout: 600_000 },
    { name: 'record', testDir: 'e2e/release', testMatch: 'record.spec.ts', timeout: 1_800_000 },
    { name: 'upgrade', testDir: 'e2e/release', testMatch: 'upgrade.spec.ts', timeout: 600_000 },
    { name: 'servers', testDir: 'e2e/servers' },
  ],
});
