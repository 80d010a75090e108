/** The sandbox's questions. Its code loads with the first of them. */
import type { Context } from '../explorer/session.ts';
import type { SandboxRun, SandboxSource } from './outcome.ts';

const pending = (): never => {
  throw new Error('The sandbox cannot run statements yet');
};

export const sandboxQuestions = {
  sandboxRun: async (_source: SandboxSource, _context: Context): Promise<SandboxRun> => pending(),
  sandboxDrop: async (_request: { files: File[] }, _context: Context): Promise<{ statements: string[] }> => pending(),
  sandboxZip: async (_source: SandboxSource, _context: Context): Promise<Blob> => pending(),
  sandboxSource: async (_request: { sandbox: string }): Promise<SandboxSource> => pending(),
};
