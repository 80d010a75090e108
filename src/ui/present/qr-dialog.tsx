import { encode } from 'uqr';
import { useLink } from '../link/link.ts';
import { Banner } from '../widgets/blocks.tsx';
import { Modal } from '../widgets/overlays.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { audienceLink } from './audience-link.ts';
import styles from './present.module.css';

/** What the largest code holds at the lowest level of error correction. */
const CAPACITY = 2953;
/** Nobody types a longer link from a screen. */
const READABLE = 240;

interface QrProps {
  onClose: () => void;
  /** In place of the usual advice for a link that is too long. */
  tooLong?: string;
  /** Why nobody else can open the link, where only its view can tell. */
  obstacle?: string | undefined;
}

export default function QrDialog({ onClose, tooLong, obstacle }: QrProps) {
  const { qr } = useMessages().present;
  useLink();
  const audience = audienceLink(location.href);
  return (
    <Modal title={qr.label} onClose={onClose}>
      {'obstacle' in audience ? (
        <Banner tone="notice">{qr[audience.obstacle]}</Banner>
      ) : obstacle || audience.link.length > CAPACITY ? (
        <Banner tone="notice">{obstacle ?? tooLong ?? qr.tooLong}</Banner>
      ) : (
        <figure className={styles.qr}>
          <Code text={audience.link} label={qr.label} />
          <figcaption>
            {audience.link.length > READABLE ? `${audience.link.slice(0, READABLE)}…` : audience.link}
          </figcaption>
        </figure>
      )}
    </Modal>
  );
}

/** Dark on light in either theme, as scanners expect. */
function Code({ text, label }: { text: string; label: string }) {
  const { data, size } = encode(text, { border: 4 });
  const modules = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shapeRendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={modules} fill="#000" />
    </svg>
  );
}
