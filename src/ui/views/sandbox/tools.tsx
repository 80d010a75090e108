import { useState } from 'react';
import { type Problem, problemOf } from '../../../base/problem.ts';
import { keywordOf, tokenize } from '../../../base/sql-tokens.ts';
import type { SandboxSource } from '../../../sandbox/outcome.ts';
import { askVisibly } from '../../asking/activity.ts';
import { ProblemText } from '../../asking/answered.tsx';
import { onDemand } from '../../asking/on-demand.tsx';
import { download } from '../../export/export-menu.tsx';
import { leavingFor, navigate, useFields } from '../../link/link.ts';
import { isPrivatePlace } from '../../present/audience-link.ts';
import { Button, CopyButton } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { Menu, Modal } from '../../widgets/overlays.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { exampleLink } from './example-list.tsx';
import { EXAMPLE_NAMES } from './examples.ts';
import { useWords } from './words.tsx';

const QrDialog = onDemand(() => import('../../present/qr-dialog.tsx'));

const readsFile = (script: string) =>
  tokenize(script).some((token, i, all) => keywordOf(token) === 'FILE' && all[i + 1]?.text === '(');

/** What can be done with the sandbox as a whole. */
export function Tools({ source, onFiles }: { source: SandboxSource; onFiles: (files: File[]) => Promise<void> }) {
  const { shell, present } = useMessages();
  const { tools: words, examples } = useWords();
  const { present: isPresenting } = useFields('frame');
  const { exercise } = useFields('sandbox');
  const [isSharing, setSharing] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const attempt = (work: Promise<unknown>) => void work.catch((error: unknown) => setProblem(problemOf(error)));
  const choose = () => {
    const accept = '.csv,.tsv,.parquet';
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
    input.addEventListener('change', () => attempt(onFiles([...(input.files ?? [])])));
    input.click();
  };
  const saveZip = async () => download('warehouse.zip', (await askVisibly('sandboxZip', source)).result);

  const starts = [
    ...EXAMPLE_NAMES.map((name) => ({
      key: name,
      label: examples[name].title,
      onSelect: () => navigate(exampleLink(name)),
    })),
    { key: 'empty', label: words.empty, onSelect: () => navigate(leavingFor({ view: 'sandbox' })) },
  ];
  const more = [
    { key: 'file', label: words.addFile, onSelect: choose },
    { key: 'zip', label: words.zip, onSelect: () => attempt(saveZip()) },
    { key: 'sql', label: words.script, onSelect: () => download('script.sql', new Blob([source.script])) },
    {
      key: 'present',
      label: present[isPresenting ? 'leave' : 'start'],
      onSelect: () => navigate({ present: !isPresenting }),
    },
  ];
  if (exercise)
    more.unshift({
      key: 'again',
      label: words.again,
      onSelect: () => navigate(leavingFor({ view: 'sandbox', exercise })),
    });
  const { table, catalog, root } = source.fork?.address ?? {};
  const obstacle = () =>
    [table, catalog, root].some(isPrivatePlace)
      ? present.qr.ownTable
      : readsFile(source.script)
        ? words.ownFile
        : undefined;
  return (
    <>
      <Menu label={words.examples} items={starts} />
      <CopyButton text={() => location.href}>{shell.copyLink}</CopyButton>
      <Button aria-label={present.qr.label} title={present.qr.label} onClick={() => setSharing(true)}>
        <Icon name="qr" size={16} />
      </Button>
      <Menu label={words.more} items={more} />
      {isSharing && <QrDialog onClose={() => setSharing(false)} tooLong={words.tooLong} obstacle={obstacle()} />}
      {problem && problem.code !== 'cancelled' && (
        <Modal title={words.failed} onClose={() => setProblem(undefined)}>
          <ProblemText problem={problem} />
        </Modal>
      )}
    </>
  );
}
