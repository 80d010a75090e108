import { editConnection } from '../../connect/connections.ts';
import { leavingFor, navigate } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { chooseFile, chooseFolder } from '../../opening/dropping.ts';
import { LocationForm } from '../../opening/location-form.tsx';
import { Hero } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { QuestionCards } from './question-cards.tsx';
import { RememberedLists } from './remembered-lists.tsx';
import styles from './start.module.css';

export function StartView() {
  const { opening } = useMessages();
  const { start } = opening;
  return (
    <div className={styles.start}>
      <Hero title={start.title} about={start.about} />
      <div className={styles.ways}>
        <LocationForm
          className={styles.location}
          input={{
            'aria-label': start.location,
            placeholder: start.locationExample,
            autoFocus: matchMedia('(hover: hover)').matches,
          }}
          action={start.open}
          variant="primary"
          onAccept={(table) => navigate(leavingFor({ view: 'overview', table }))}
        />
        <div className={styles.others}>
          <Button onClick={chooseFolder}>
            <Icon name="folder" />
            {opening.chooseFolder}
          </Button>
          <Button onClick={chooseFile}>{opening.chooseZip}</Button>
          <span>{start.orDrop}</span>
          <Button onClick={() => editConnection({})}>
            <Icon name="catalog" />
            {start.connect}
          </Button>
        </div>
        <p className={styles.private}>
          <Icon name="lock" size={13} />
          {start.private}
        </p>
      </div>
      <RememberedLists />
      <QuestionCards />
      <LinkTo className={styles.sandbox} change={leavingFor({ view: 'sandbox' })}>
        <Icon name="flask" size={16} /> {start.sandbox}
      </LinkTo>
    </div>
  );
}
