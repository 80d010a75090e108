import { otherTable, tablesBeside } from './diff/against.ts';
import { commitCounts, diffCommits } from './diff/commits.ts';
import { diffMethods } from './diff/methods.ts';
import { diffOutline, diffStructure } from './diff/outline.ts';
import { diffPage } from './diff/page.ts';
import { repairDrafts } from './diff/repair.ts';
import { rowDetail, rowEvents } from './diff/row.ts';
import { bisectRows, lineageAudit, rowCopies } from './diff/search.ts';
import { rollbackCommands } from './diff/sql.ts';
import { diffSummary } from './diff/summary.ts';
import { whatHappened } from './diff/what-happened.ts';
import { fileRows } from './file/file-rows.ts';
import { filePairs } from './file/pairing.ts';
import { parquetLayout, puffinLayout } from './file/structure.ts';
import { equivalentSql } from './handoff/queries.ts';
import { expiryPreview } from './health/expiry.ts';
import { health } from './health/health.ts';
import { compactionPage, filePictures, healthCost, storageUsage } from './health/pictures.ts';
import { metaElsewhere } from './meta/elsewhere.ts';
import { metaColumns, metaPage } from './meta/page.ts';
import { acceptLocation, configure, dropFiles, holdSecrets, servedByLauncher } from './opening/access.ts';
import { browse } from './opening/browse.ts';
import { checkConnection } from './opening/check.ts';
import { columnList, columnProfiles } from './profile/columns.ts';
import { columnHistory, columnSums, unusualCommits } from './profile/commits.ts';
import { pruneBranch } from './prune/branch.ts';
import { pruneAxis } from './prune/chart.ts';
import { pruneDiagnoses } from './prune/diagnosis.ts';
import { layoutChoices, layoutTrial } from './prune/layout-trial.ts';
import { pruneMatchCounts, pruneRowGroups } from './prune/matching-rows.ts';
import { planningBytes } from './prune/planning-bytes.ts';
import { pruneRanges } from './prune/ranges.ts';
import { predicateSuggestions } from './prune/suggestions.ts';
import { prune } from './prune/summary.ts';
import { pruneWhy } from './prune/why.ts';
import { reviewOutline } from './review/outline.ts';
import { review, reviewedChanges } from './review/review.ts';
import { cellConditions, rowsPage } from './rows/page.ts';
import { type Context, forgetResults } from './session.ts';
import { sqlQuestions } from './sql/questions.ts';
import { newestMetadata, open, sampleIndex } from './table/open.ts';
import { overview, totals } from './table/overview.ts';
import { resolveRefs } from './table/resolve.ts';
import { viewDetail, viewSources } from './table/view.ts';
import { fileDetail } from './tree/file-detail.ts';
import { manifestDetail, manifestListDetail } from './tree/manifest-detail.ts';
import { metadataDetail, snapshotDetail } from './tree/metadata-detail.ts';
import { droppedManifests, tree, treeBranch } from './tree/tree.ts';
import { checkup } from './warehouse/checkup.ts';
import { glance } from './warehouse/glance.ts';
import { tableList } from './warehouse/listing.ts';

/** What the page can ask. Requests and results are plain data, and results are no larger than a screen needs. */
export const questions = {
  acceptLocation,
  configure,
  dropFiles,
  holdSecrets,
  servedByLauncher,
  browse,
  checkConnection,

  tableList,
  glance,
  checkup,

  open,
  newestMetadata,
  sampleIndex,
  resolveRefs,
  forgetResults,
  overview,
  totals,

  tree,
  treeBranch,
  droppedManifests,
  metadataDetail,
  snapshotDetail,
  manifestListDetail,
  manifestDetail,
  fileDetail,

  filePairs,
  fileRows,
  parquetLayout,
  puffinLayout,
  viewDetail,
  viewSources,

  predicateSuggestions,
  prune,
  pruneBranch,
  pruneAxis,
  pruneRanges,
  pruneDiagnoses,
  pruneRowGroups,
  pruneMatchCounts,
  pruneWhy,
  planningBytes,
  layoutChoices,
  layoutTrial,

  rowsPage,
  cellConditions,
  columnList,
  columnProfiles,
  columnHistory,
  columnSums,
  unusualCommits,

  diffOutline,
  diffStructure,
  diffSummary,
  whatHappened,
  otherTable,
  tablesBeside,
  diffPage,
  diffCommits,
  commitCounts,
  diffMethods,
  rowDetail,
  rowEvents,
  bisectRows,
  rowCopies,
  lineageAudit,
  rollbackCommands,
  repairDrafts,

  reviewOutline,
  reviewedChanges,
  review,

  equivalentSql,
  ...sqlQuestions,

  metaColumns,
  metaPage,
  metaElsewhere,

  health,
  healthCost,
  filePictures,
  compactionPage,
  storageUsage,
  expiryPreview,
} satisfies Record<string, (request: never, context: Context) => Promise<unknown>>;
