import type { Page } from '@playwright/test';
import jsQR from 'jsqr';

export function pixelsOf(page: Page, png: Buffer) {
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d')!;
    context.drawImage(image, 0, 0);
    return { width, height, data: context.getImageData(0, 0, width, height).data };
  }, png.toString('base64'));
}

/** A public host's name, answered from the build without any request leaving the browser. */
export async function asPublicSite(page: Page): Promise<string> {
  const site = 'https://workshop.example/';
  await page.context().route(`${site}**`, (route) =>
    route.fulfill({
      path: `dist/${decodeURIComponent(new URL(route.request().url()).pathname.slice(1)) || 'index.html'}`,
    }),
  );
  return site;
}

/** What a scanner reads from the open dialog's QR code. */
export async function scanCode(page: Page): Promise<string> {
  const { data, width, height } = await pixelsOf(page, await page.getByRole('dialog').getByRole('img').screenshot());
  return jsQR(new Uint8ClampedArray(data), width, height)?.data ?? '';
}
