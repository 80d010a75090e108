import { type ReactNode, use, useEffect, useMemo } from 'react';
import { ProblemBanner } from '../../asking/answered.tsx';
import { Busy, PageContext } from '../../asking/busy.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { navigate, useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { keepingSandbox } from '../../link/sandbox-link.ts';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { Consent, useMayRun } from './consent.tsx';
import { packSource } from './packing.ts';
import styles from './sandbox.module.css';
import { WithWords } from './words.tsx';

interface Props {
  sandbox: string;
  /** A page for what stands in the place of the table. */
  page: (content: ReactNode) => ReactNode;
  children: ReactNode;
}

/** Surrounds any view of a table that lies in the sandbox, and gives each the way back. */
export default function SandboxTable({ sandbox, page, children }: Props) {
  const asked = useAsk('sandboxSource', { sandbox });
  const source = asked.stale ? undefined : asked.data;
  const mayRun = useMayRun(source);
  const { script, example, exercise } = useFields('sandbox');
  const isLost = !(script ?? example ?? exercise);
  useEffect(() => {
    if (isLost && source) navigate({ script: packSource(source) }, 'replace');
  }, [isLost, source]);

  const outer = use(PageContext);
  const inner = useMemo(
    () => ({
      ...outer,
      notices: (
        <>
          <WayBack />
          {outer.notices}
        </>
      ),
    }),
    [outer],
  );
  if (!source) return page(asked.problem ? <ProblemBanner problem={asked.problem} /> : <Busy />);
  if (mayRun) return <PageContext value={inner}>{children}</PageContext>;
  return page(
    <WithWords>
      <Consent source={source} />
    </WithWords>,
  );
}

function WayBack() {
  const { sandbox: words } = useMessages().shell;
  useFields('frame');
  return (
    <div className={styles.wayBack}>
      <LinkTo change={keepingSandbox({ view: 'sandbox' })}>
        <Icon name="left" /> {words.back}
      </LinkTo>
      <span>{words.within}</span>
    </div>
  );
}
