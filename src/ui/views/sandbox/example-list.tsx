import { type LinkChange, leavingFor } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { Card } from '../../widgets/blocks.tsx';
import { EXAMPLE_NAMES, EXAMPLES, type ExampleName } from './examples.ts';
import styles from './sandbox.module.css';
import { useWords } from './words.tsx';

export const exampleLink = (example: ExampleName): LinkChange =>
  leavingFor({ view: 'sandbox', example, beside: EXAMPLES[example].beside });

/** What an empty sandbox offers. */
export function ExampleList() {
  const { examples, tools } = useWords();
  return (
    <Card title={tools.startFrom} className={styles.examples}>
      <ul>
        {EXAMPLE_NAMES.map((name) => (
          <li key={name}>
            <LinkTo change={exampleLink(name)}>
              <strong>{examples[name].title}</strong> <span>{examples[name].about}</span>
            </LinkTo>
          </li>
        ))}
      </ul>
    </Card>
  );
}
