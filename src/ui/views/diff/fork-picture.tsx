import type { ReviewOutline } from '../../../explorer/review/outline.ts';
import { Card } from '../../widgets/blocks.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './review.module.css';

const MOST_DOTS = 8;
const [LEFT, STEP, TOP, BOTTOM] = [24, 26, 14, 44];

/** The merge base, and how far each side has moved from it. */
export function ForkPicture({ outline }: { outline: ReviewOutline }) {
  const {
    diff: { review: words },
    common,
  } = useMessages();
  const { base, isBaseLost, ahead, behind, branch, into } = outline;
  const endOf = (commits: number) => LEFT + (commits > 0 ? STEP * (Math.min(commits, MOST_DOTS) + 0.6) : 0);
  const width = Math.max(endOf(ahead.length), endOf(behind)) + 16;
  const line = (commits: number, y: number, tone: string) =>
    commits > 0 && (
      <g data-tone={tone}>
        <path
          d={`M${LEFT},${TOP} C${LEFT + STEP},${TOP} ${LEFT + STEP / 3},${y} ${LEFT + 1.4 * STEP},${y} H${endOf(commits)}`}
        />
        {Array.from({ length: Math.min(commits, MOST_DOTS) }, (_, i) => (
          <circle key={i} cx={endOf(i + 1)} cy={y} r={commits > MOST_DOTS && i === MOST_DOTS / 2 ? 1.5 : 5} />
        ))}
      </g>
    );
  return (
    <Card className={styles.fork}>
      <svg width={width} height={BOTTOM + TOP} aria-hidden="true">
        <path d={`M0,${TOP} H${LEFT}`} />
        {line(behind, TOP, 'read')}
        {line(ahead.length, BOTTOM, 'added')}
        <circle cx={LEFT} cy={TOP} r={6} data-base />
      </svg>
      <div>
        {[into, branch].map((name, i) => (
          <p key={name}>
            <strong>{name}</strong> +{words.commits(i === 0 ? behind : ahead.length)}
          </p>
        ))}
      </div>
      <div>
        <p>{base ? `${words.base}: ${common.snapshot(base)}` : !isBaseLost && words.noBase}</p>
        <p>{words.moved(outline)}</p>
      </div>
    </Card>
  );
}
