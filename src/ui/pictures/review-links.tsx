import type { LinkChange } from '../link/link.ts';
import { LinkTo } from '../link/links.tsx';
import { useTable } from '../link/table-context.ts';
import { useMessages } from '../widgets/use-messages.ts';

export const toReview = (name: string): LinkChange => ({
  view: 'diff',
  review: name,
  into: undefined,
  against: undefined,
  from: undefined,
  to: undefined,
  sel: undefined,
});

const SHOWN = 6;

/** A link for each of the branches and staged commits that main does not have yet. */
export function ReviewLinks() {
  const {
    diff: { review: words },
    common,
  } = useMessages();
  const { pending } = useTable().info;
  return (
    <>
      {pending.slice(0, SHOWN).map(({ name, isStaged }) => (
        <LinkTo key={name} change={toReview(name)}>
          {words.reviewOf(isStaged ? words.staged(name) : name)}
        </LinkTo>
      ))}
      {pending.length > SHOWN && <span>{common.andMore(pending.length - SHOWN)}</span>}
    </>
  );
}
