import { expect, test } from 'vitest';
import { storageProperties } from '../catalog/settings/properties.ts';
import { isSecretProperty } from './secrets.ts';
import { unusedSettings } from './settings.ts';
import { STORES, storeOfScheme } from './stores.ts';

const stores = Object.entries(STORES);

test.each(stores)('no other store claims a scheme of %s', (store, { schemes }) => {
  expect(new Set(schemes.map(storeOfScheme))).toEqual(new Set([store]));
});

test.each(stores.filter(([, { settings }]) => settings))(
  'the endpoint of %s is followed, saved and shared, and a setting that is not listed is a secret',
  (_, { settings: { endpoint, prefix } }) => {
    const unlisted = `${prefix}.unlisted`;
    expect(unusedSettings({ [endpoint]: 'x', [unlisted]: 'x' }, 'page')).toEqual([unlisted]);
    expect([endpoint, unlisted].map(isSecretProperty)).toEqual([false, true]);
    expect(storageProperties({ [endpoint]: 'x', token: 'x' })).toEqual({ [endpoint]: 'x' });
  },
);
