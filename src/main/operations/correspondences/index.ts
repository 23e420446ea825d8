export { addTarget, makeChange, previewChange } from './changes.ts'
export { listPatterns, patternDetails } from './patterns.ts'
export { correspondenceTable, outcomeViews, segmentView, setsWithCorrespondence } from './reflexes.ts'
export { irregularSets, regularityOf } from './regularity.ts'
