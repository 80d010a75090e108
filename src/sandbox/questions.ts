/** The sandbox's questions. Its code loads with the first of them. */
import { openSandboxesWith } from '../catalog/connections.ts';
import type { Context } from '../explorer/session.ts';
import type { SandboxRun, SandboxSource } from './outcome.ts';

const load = () => import('./index.ts');

/** Lets every question open a sandbox's tables. */
export function allowSandboxes(): void {
  openSandboxesWith(async (packed, connections, work) =>
    (await load()).sandboxOf({ connections, work }).open(packed, { connections, work }),
  );
}

export const sandboxQuestions = {
  async sandboxRun({ script, fork, startMs }: SandboxSource, context: Context): Promise<SandboxRun> {
    const { runScript, warmUp } = await load();
    if (!script.trim()) warmUp();
    return runScript({ script, fork, startMs }, context);
  },
  /** Returns a statement for each file, which makes it a table. */
  async sandboxDrop({ files }: { files: File[] }, context: Context): Promise<{ statements: string[] }> {
    const { sandboxOf, statementFor } = await load();
    await sandboxOf(context).hold(files.map((file) => ({ name: file.name, content: file })));
    return { statements: files.map(({ name }) => statementFor(name)) };
  },
  sandboxZip: async (source: SandboxSource, context: Context): Promise<Blob> => (await load()).zipOf(source, context),
  sandboxSource: async ({ sandbox }: { sandbox: string }): Promise<SandboxSource> =>
    (await load()).unpackSource(sandbox),
};
