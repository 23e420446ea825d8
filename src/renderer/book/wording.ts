import type { BookSection, EntryField, EntryStatus } from '../../core/book/settings.ts'

export const sectionLabels: Record<BookSection, string> = {
  key: 'Key',
  tree: 'Tree',
  inventories: 'Inventories',
  correspondences: 'Correspondences',
  laws: 'Sound laws',
  innovations: 'Innovations',
  affixes: 'Affixes',
  entries: 'Entries',
  glossIndex: 'Index of glosses',
  reflexIndex: 'Index of reflexes',
  references: 'References',
}

export const fieldLabels: Record<EntryField, string> = {
  glosses: 'Glosses of reflexes',
  ancestors: 'Higher protoforms',
  lowerProtoforms: 'Lower protoforms',
  outgroups: 'Outside cognates',
  loans: 'Loans',
  doubtful: 'Doubtful members',
  crossReferences: 'Cross-references',
  commentary: 'Commentary',
  sources: 'Sources',
  setIds: 'IDs of sets',
}

export const statusLabels: Record<EntryStatus, string> = {
  accepted: 'Accepted protoforms',
  draft: 'Draft protoforms',
  superseded: 'Superseded protoforms',
  rejected: 'Rejected protoforms',
  deferred: 'Deferred sets',
  proposed: 'Unreviewed proposals, marked as such',
  bare: 'Sets with no protoform',
  isolated: 'Forms with no cognate',
}
