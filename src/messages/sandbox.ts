import type { sandbox } from './en/sandbox/index.ts';

/** English sets the shape. These lie outside `Messages`, so that only the sandbox's users fetch them. */
export type SandboxMessages = typeof sandbox;

export async function loadSandboxMessages(language: string): Promise<SandboxMessages> {
  return (await (language === 'ja' ? import('./ja/sandbox/index.ts') : import('./en/sandbox/index.ts'))).sandbox;
}
