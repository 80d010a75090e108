import type { TableAddress } from '../../../catalog/opened.ts';
import type { VersionInfo, ViewDetail } from '../../../explorer/table/view.ts';
import { dateTime } from '../../../messages/figures.ts';
import { Answered } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { leavingFor, useFields } from '../../link/link.ts';
import { LinkTo, PathLink } from '../../link/links.tsx';
import { Badge, Card, CodeBlock, Fact, Facts, Headline } from '../../widgets/blocks.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './overview.module.css';
import { Properties } from './properties.tsx';
import { SchemaCard } from './schema-card.tsx';

/** An Iceberg view has no snapshots or files, so this page stands in for the whole frame. */
export default function ViewPage({ address }: { address: TableAddress }) {
  return (
    <Answered headed asked={useAsk('viewDetail', { address })}>
      {(view) => view && <View view={view} address={address} />}
    </Answered>
  );
}

function View({ view, address }: { view: ViewDetail; address: TableAddress }) {
  const { contents, inspector } = useMessages();
  const words = contents.view;
  const { version: asked } = useFields('overview');
  const find = (id: number) => view.versions.find(({ versionId }) => versionId === id);
  const version = find(Number(asked)) ?? find(view.currentVersionId)!;
  return (
    <>
      <Headline detail={words.detail(view.versions.length)}>{view.name.join('.')}</Headline>
      <div className={styles.columns}>
        <div>
          {version.representations.length === 0 && <Card>{words.noSql}</Card>}
          {version.representations.map(({ dialect, sql }, i) => (
            <Card key={i} title={words.sql(version.versionId, dialect)}>
              <CodeBlock text={sql} label={words.sql(version.versionId, dialect)} wrap />
            </Card>
          ))}
          {version.schema && <SchemaCard overview={version.schema} />}
          <Card title={inspector.tabs.raw}>
            <div className={styles.scrolls}>
              <CodeBlock text={view.raw.text} label={inspector.tabs.raw} wrap />
            </div>
            {view.raw.omitted > 0 && inspector.omitted(view.raw.omitted)}
          </Card>
        </div>
        <div>
          <Sources address={address} versionId={version.versionId} />
          <Versions view={view} shown={version} />
          <About view={view} version={version} />
          <Properties properties={view.properties} />
        </div>
      </div>
    </>
  );
}

function Sources(request: { address: TableAddress; versionId: number }) {
  const { warehouse } = useMessages();
  const { data: sources = [] } = useAsk('viewSources', request);
  if (sources.length === 0) return null;
  return (
    <Card title={warehouse.sources}>
      {sources.map(({ name, address }, i) => (
        <p key={i}>
          {address ? (
            <LinkTo change={leavingFor({ view: 'overview', ...address })}>{name.join('.')}</LinkTo>
          ) : (
            name.join('.')
          )}
        </p>
      ))}
    </Card>
  );
}

function Versions({ view, shown }: { view: ViewDetail; shown: VersionInfo }) {
  const words = useMessages().contents.view;
  return (
    <Card title={words.versions}>
      <div className={styles.scrolls}>
        <Facts>
          {view.versions.map(({ versionId, timestampMs }) => {
            const label = words.version(versionId);
            const name = (
              <>
                <LinkTo change={{ version: String(versionId) }} aria-current={versionId === shown.versionId}>
                  {versionId === shown.versionId ? <strong>{label}</strong> : label}
                </LinkTo>{' '}
                {versionId === view.currentVersionId && <Badge>{words.current}</Badge>}
              </>
            );
            return (
              <Fact key={versionId} name={name}>
                {dateTime(timestampMs, 'UTC')} UTC
              </Fact>
            );
          })}
        </Facts>
      </div>
    </Card>
  );
}

function About({ view, version }: { view: ViewDetail; version: VersionInfo }) {
  const { contents, inspector, overview, terms } = useMessages();
  const words = contents.view;
  return (
    <Card title={words.about(version.versionId)}>
      <Facts>
        <Fact name={inspector.snapshot.engine}>{version.engine}</Fact>
        <Fact name={words.defaultCatalog}>{version.defaultCatalog}</Fact>
        <Fact name={words.defaultNamespace}>{version.defaultNamespace.join('.') || undefined}</Fact>
        <Fact name={terms.metadataFile.name}>
          <PathLink path={view.metadataLocation} />
        </Fact>
        <Fact name={overview.location}>
          <code>{view.location}</code>
        </Fact>
        <Fact name={words.uuid}>
          <code>{view.viewUuid}</code>
        </Fact>
      </Facts>
    </Card>
  );
}
