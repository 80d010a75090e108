import type { Problem, ProblemCode } from '../../base/problem.ts';
import { askAgain } from '../asking/use-ask.ts';
import { acceptLocation, editConnection } from '../connect/connections.ts';
import { navigate, useFields } from '../link/link.ts';
import { Button } from '../widgets/controls.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { chooseFile, chooseFolder } from './dropping.ts';

const CONNECTION_PROBLEMS = new Set<ProblemCode>([
  'azure-key-invalid',
  'bucket-missing',
  'catalog-error',
  'certificate-unusable',
  'client-certificate-needed',
  'cloud-sign-in',
  'database-refused',
  'database-uri',
  'proxy-refused',
  'proxy-unreachable',
  'role-unusable',
  'clock-skew',
  'cors-blocked',
  'endpoint-unreachable',
  'header-invalid',
  'insecure-page',
  'mixed-content',
  'not-a-catalog',
  'odd-reply',
  'profile-unusable',
  'property-missing',
  'redirected',
  'sign-in-needed',
  'sign-in-refused',
  'storage-refused',
  'unreachable',
  'untrusted-certificate',
  'wrong-region',
]);

/** What Bergscope does not read, however often it tries. */
const REFUSALS = new Set<ProblemCode>([
  'catalog-type',
  'not-iceberg',
  'read-restricted',
  'codec-unsupported',
  'encrypted',
  'file-format-unsupported',
  'format-version',
  'read-too-large',
  'scheme-unknown',
  'server-planning',
  'view-format-version',
]);

/** Whether the check list has something to say of a problem. A sample's host is not the user's to mend. */
export function useIsConnectionProblem({ code }: Problem): boolean {
  return !useFields('frame').table?.startsWith('sample:') && CONNECTION_PROBLEMS.has(code);
}

/** The button that gets past a problem, or else one to try again where that could help. */
export function Remedy({ problem }: { problem: Problem }) {
  const { common, opening } = useMessages();
  const fields = useFields('frame');
  const isConnection = useIsConnectionProblem(problem);
  const offer = (label: string, act: () => unknown) => (
    <Button variant="primary" onClick={() => void act()}>
      {label}
    </Button>
  );
  if (REFUSALS.has(problem.code)) return null;
  if (problem.code === 'host-unapproved') {
    return offer(opening.allow(problem.host), () => acceptLocation(problem.host).then(askAgain, askAgain));
  }
  if (problem.code === 'catalog-choice') {
    return problem.known.map((warehouse) => (
      <Button key={warehouse} onClick={() => navigate({ warehouse })}>
        {warehouse}
      </Button>
    ));
  }
  if (problem.code === 'folder-needed' && /\.zip$/i.test(problem.name)) return offer(opening.chooseZip, chooseFile);
  if (problem.code === 'folder-needed' || problem.code === 'local-path')
    return offer(opening.chooseFolder, chooseFolder);
  if (problem.code === 'outside-folder' && problem.folder.startsWith('folder:') && !problem.folder.includes('.zip!')) {
    return offer(opening.chooseParent, chooseFolder);
  }
  return (
    <>
      {isConnection && offer(opening.checkConnection, () => editConnection(fields))}
      <Button onClick={askAgain}>{common.tryAgain}</Button>
    </>
  );
}
