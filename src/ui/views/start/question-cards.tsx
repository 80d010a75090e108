import { type LinkChange, leavingFor } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { trustedQuery } from '../../link/trusted-query.ts';
import { Label } from '../../widgets/blocks.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { SKETCHES } from './sketches.tsx';
import styles from './start.module.css';

const SHOP = 'sample:shop';
const ORDERS = `${SHOP}/sales/orders`;
const PURCHASES = 'sample:purchases';

const DECEMBER = 'year(purchased_at) = 2025 AND month(purchased_at) = 12';

const REVENUE = `SELECT ordered_at::DATE AS day, region, sum(amount) AS revenue
FROM sales.orders
GROUP BY ALL
ORDER BY ALL`;

/** Where the samples answer each question. */
const ANSWERS = {
  load: { view: 'overview', table: ORDERS, sel: 'column:amount' },
  job: { view: 'diff', table: PURCHASES },
  query: { view: 'prune', table: PURCHASES, where: DECEMBER },
  figures: { view: 'sql', table: SHOP, sql: REVENUE, chart: 'line' },
  branch: { view: 'diff', table: ORDERS, review: 'fix_amounts' },
  copy: { view: 'diff', table: ORDERS, against: 'staging.orders' },
  care: { view: '', table: SHOP, list: 'checkup' },
  commit: { view: 'tree', table: 'sample:employees' },
} satisfies Record<keyof typeof SKETCHES, LinkChange>;

export function QuestionCards() {
  const { start } = useMessages().opening;
  return (
    <section className={styles.questions}>
      <Label>{start.trySample}</Label>
      {(Object.keys(ANSWERS) as (keyof typeof ANSWERS)[]).map((name) => (
        <LinkTo key={name} change={leavingFor(ANSWERS[name])} onClickCapture={() => trustedQuery.set(REVENUE)}>
          <svg viewBox="0 0 260 104" aria-hidden="true">
            {SKETCHES[name]}
          </svg>
          <strong>{start.questions[name].title}</strong>
          <p>{start.questions[name].about}</p>
        </LinkTo>
      ))}
    </section>
  );
}
