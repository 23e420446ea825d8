// Every command of the window. The menus, the palette and the lists of keys all read this table.
import { type Place, places, screenNames } from './screens.ts'

/** What a command cannot do without, as far as any screen can tell. */
export type Need = 'project' | 'languages' | 'forms' | 'sets' | 'target' | 'protoforms' | 'job'

export interface Command {
  /** `&` stands before the letter that chooses it in a menu. */
  label: string
  /** `Ctrl` stands for Cmd on a Mac. */
  key?: string
  /** Other words that it is looked for by. */
  also?: string
  needs?: Need
  /** Where it is carried out. From elsewhere, it leads there first. */
  place?: Place
  /** Why its place may not offer it. */
  when?: string
  /** It acts on what its place shows, so from elsewhere it only leads there. */
  isOnView?: boolean
}

type Table<Id extends string> = Record<Id, Command>

function each<Id extends string>(table: Table<Id>, shared: Partial<Command>): Table<Id> {
  return Object.fromEntries(
    Object.entries<Command>(table).map(([id, command]) => [id, { ...shared, ...command }]),
  ) as Table<Id>
}

const at = <Id extends string>(place: Place, table: Table<Id>): Table<Id> =>
  each(table, { place, needs: 'project' })

const onView = <Id extends string>(place: Place, when: string, table: Table<Id>): Table<Id> =>
  each(at(place, table), { when, isOnView: true })

/** Those that the main process carries out. */
export const desktopCommands = {
  clearRecent: { label: 'Clear the recent projects' },
  quit: { label: '&Quit', key: 'Ctrl+Q', also: 'exit' },
  cutText: { label: 'Cu&t', key: 'Ctrl+X' },
  copyText: { label: '&Copy', key: 'Ctrl+C' },
  pasteText: { label: '&Paste', key: 'Ctrl+V' },
  selectAll: { label: 'Select &all', key: 'Ctrl+A' },
  zoomIn: { label: 'Zoom &in', key: 'Ctrl+=', also: 'larger bigger font' },
  zoomOut: { label: 'Zoom &out', key: 'Ctrl+-', also: 'smaller font' },
  actualSize: { label: '&Actual size', key: 'Ctrl+0', also: 'zoom reset' },
  system: { label: '&System theme', also: 'mode colours' },
  light: { label: '&Light theme', also: 'mode colours' },
  dark: { label: '&Dark theme', also: 'mode colours night' },
  fullScreen: { label: 'Full screen' },
  log: { label: 'Show the &log for a bug report', also: 'fault error' },
} satisfies Table<string>

const windowCommands = {
  new: { label: '&New project…', key: 'Ctrl+N', also: 'create' },
  open: { label: '&Open project…', key: 'Ctrl+O', also: 'load file' },
  sample: { label: 'Open the sample reconstruction', also: 'example demo' },
  sampleWordlist: { label: 'Open the sample wordlist', also: 'example demo' },
  close: { label: '&Close project', needs: 'project' },
  import: {
    label: '&Import…',
    key: 'Ctrl+I',
    also: 'table spreadsheet excel csv tsv wordlist lingpy edictor lift toolbox dictionary',
  },
  importFolder: { label: 'Import a CLDF &folder…' },
  importPasted: { label: 'Import co&pied cells…', also: 'paste clipboard' },
  export: {
    label: '&Export…',
    key: 'Ctrl+E',
    needs: 'project',
    also: 'save csv tsv excel cldf lift nexus newick',
  },
  predict: { label: 'Predict missing refle&xes…', needs: 'project', also: 'questionnaire fieldwork' },
  copy: { label: '&Save a copy to share…', needs: 'project', also: 'send' },
  merge: { label: '&Merge a colleague’s copy…', needs: 'project', also: 'coauthor' },
  disagreements: { label: '&Disagreements…', needs: 'project', also: 'conflicts' },
  author: { label: '&Your name…', also: 'author' },
  bibliography: { label: 'Biblio&graphy…', needs: 'project', also: 'references citations bibtex sources' },
  backups: { label: '&Backups…', needs: 'project', also: 'restore recover' },
  profiles: { label: 'Orthography…', needs: 'languages', also: 'profile spelling graphemes letters' },
  undo: { label: '&Undo', key: 'Ctrl+Z', needs: 'project' },
  redo: { label: '&Redo', key: 'Ctrl+Shift+Z', needs: 'project' },
  cancelJob: { label: 'Stop the running job', needs: 'job', also: 'cancel pause training audit' },
  ipa: {
    label: 'IPA palette',
    key: 'Ctrl+K',
    also: 'symbols phonetic xsampa',
    when: 'Needs a screen on which forms are typed',
  },
  palette: { label: 'Find a &command…', key: 'Ctrl+Shift+P', also: 'palette' },
  keys: { label: '&Keys on this screen', key: 'Ctrl+/', also: 'keyboard shortcuts' },
  manual: { label: '&Help for this screen', key: 'F1', also: 'manual documentation' },
  tutorial: { label: '&Tutorial', also: 'help manual' },
  about: { label: '&About Urform, and how to cite it', also: 'version citation' },
} satisfies Table<string>

const placeWords: Partial<Record<Place, string>> = {
  overview: 'home start progress next status',
  cognates: 'find detect',
  'family.inferred': 'infer tree',
  'correspondences.sounds': 'table reflexes',
  'correspondences.loans': 'borrowings',
  'correspondences.affixes': 'morphology prefixes suffixes',
  'correspondences.laws': 'rules changes',
  review: 'protoforms reconstruct proposals',
  publish: 'book dictionary print preview title authors alphabet abbreviations',
}

const placeCommands = Object.fromEntries(
  Object.entries(places).map(([place, { label, screen, tab }]): [string, Command] => [
    place,
    {
      label,
      key: tab ? undefined : `Ctrl+${screenNames[screen].digit}`,
      also: `go to ${placeWords[place as Place] ?? ''}`,
      needs: place === 'lexicon.dictionary' ? 'languages' : 'project',
    },
  ]),
) as Table<Place>

/** A screen offers each of its own through a control with `data-command`, or with `offerCommands`. */
export const screenCommands = {
  ...at('lexicon.sets', {
    'lexicon.search': { label: 'Search the sets', key: 'Ctrl+F', also: 'find filter' },
    'lexicon.filter': { label: 'Choose which sets to show', also: 'filter loans doubtful notes rivals' },
    'lexicon.replace': { label: 'Find and replace…', key: 'Ctrl+R' },
    'lexicon.languages': { label: 'Languages…', also: 'add rename remove hide columns proto-language' },
    'lexicon.add': { label: 'Add a set', key: 'Ctrl+Enter', also: 'new row cognate' },
    'lexicon.transcriptions': { label: 'Transcriptions…', also: 'phonemes phones espeak' },
    'lexicon.sources': { label: 'Sources…', needs: 'forms' },
    'lexicon.compact': {
      label: 'Switch between columns and the compact view',
      key: 'Ctrl+L',
      also: 'many languages list',
    },
    'lexicon.names': { label: 'Show the languages’ names in full, or short', also: 'compact abbreviations' },
    'lexicon.witnesses': { label: 'Show only the witnesses, or all languages', also: 'outgroups' },
    'lexicon.foldLowest': {
      label: 'Fold the lowest subgroups',
      also: 'collapse',
      when: 'Needs a tree with subgroups',
    },
    'lexicon.unfold': { label: 'Unfold all subgroups', also: 'expand', when: 'Needs a tree with subgroups' },
    'lexicon.side': { label: 'Show or hide the side panel', also: 'inspector' },
    'lexicon.set': { label: 'Show the set’s details', also: 'inspector panel note' },
    'lexicon.loose': { label: 'Show the unassigned forms', also: 'panel' },
    'lexicon.sounds': { label: 'Show the inventory of segments', also: 'panel sounds' },
    'lexicon.problems': { label: 'Show the problems', also: 'panel errors check' },
    'lexicon.history': { label: 'Show the history', also: 'panel changes undo' },
  }),
  ...onView('lexicon.sets', 'Needs a set, with its details in the side panel', {
    'lexicon.align': { label: 'Align the set…' },
    'lexicon.copySet': { label: 'Copy the set for Word or LaTeX…' },
    'lexicon.review': { label: 'Review the set' },
    'lexicon.reflexes': { label: 'Find reflexes for the set' },
  }),
  ...onView('lexicon.sets', 'Needs forms ticked in the set’s details', {
    'lexicon.split': { label: 'Split forms off into a new set' },
    'lexicon.move': { label: 'Move forms to another set…' },
    'lexicon.takeOut': { label: 'Take forms out of the set' },
  }),
  ...onView('lexicon.sets', 'Needs forms ticked under Unassigned', {
    'lexicon.makeSet': { label: 'Make a set of unassigned forms' },
    'lexicon.addToSet': { label: 'Add unassigned forms to the set' },
    'lexicon.findSet': { label: 'Find the set of an unassigned form' },
    'lexicon.deleteForms': { label: 'Delete unassigned forms' },
  }),
  ...onView('lexicon.sets', 'Needs a cell of the grid', {
    'lexicon.clear': { label: 'Clear the cells', key: 'Delete' },
    'lexicon.merge': { label: 'Merge sets…' },
    'lexicon.delete': { label: 'Delete the selected sets', also: 'remove' },
    'lexicon.sort': { label: 'Sort by the column' },
    'lexicon.sortDown': { label: 'Sort by the column, descending' },
  }),
  ...onView('lexicon.sets', 'Needs a sorted grid', {
    'lexicon.unsort': { label: 'Restore the original order' },
  }),
  ...onView('lexicon.sets', 'Needs a cell in a language’s column', {
    'lexicon.left': { label: 'Move the column left' },
    'lexicon.right': { label: 'Move the column right' },
    'lexicon.fold': { label: 'Fold or unfold the language’s subgroup', also: 'collapse expand' },
    'lexicon.hide': { label: 'Hide the column' },
  }),
  ...at('lexicon.dictionary', {
    'dictionary.search': { label: 'Search the language’s forms', key: 'Ctrl+F', needs: 'languages' },
  }),
  ...onView('lexicon.dictionary', 'Needs an entry', {
    'dictionary.findSet': { label: 'Find the entry’s set' },
    'dictionary.addToSet': { label: 'Add the entry to a set…' },
    'dictionary.delete': { label: 'Delete the entry' },
  }),
  ...at('cognates.group', {
    'cognates.acceptMany': {
      label: 'Accept many cognate sets…',
      key: 'M',
      needs: 'forms',
      when: 'Needs suggested sets',
      also: 'bulk all automatic',
    },
    'cognates.search': {
      label: 'Find a concept',
      key: '/',
      needs: 'forms',
      when: 'Needs forms that share a meaning',
    },
    'cognates.parts': {
      label: 'Compare whole words or morphemes',
      needs: 'forms',
      when: 'Needs forms that share a meaning',
    },
  }),
  ...onView('cognates.group', 'Needs a concept', {
    'cognates.accept': { label: 'Accept the groups', key: 'Enter' },
    'cognates.refuse': { label: 'Mark the form as not cognate', key: 'N' },
    'cognates.loan': { label: 'Mark the form as a loan', key: 'L' },
    'cognates.doubt': { label: 'Mark the form as doubtful', key: 'D' },
  }),
  ...at('cognates.find', {
    'finds.all': { label: 'Search the whole project', when: 'Needs a search from one set or form' },
  }),
  ...onView('cognates.find', 'Needs a find', {
    'finds.accept': { label: 'Add the find to its set', key: 'Enter' },
    'finds.doubt': { label: 'Add the find as doubtful', key: 'D' },
    'finds.refuse': { label: 'Refuse the find, or offer it again', key: 'N' },
  }),
  ...at('family', {
    'tree.import': { label: 'Import a tree…', also: 'newick nexus' },
  }),
  ...at('family.tree', {
    'tree.svg': { label: 'Save the tree as SVG…', when: 'Needs a tree', also: 'figure picture export' },
    'tree.pdf': { label: 'Save the tree as PDF…', when: 'Needs a tree', also: 'figure picture export' },
  }),
  ...onView('family.tree', 'Needs a node selected in the tree', {
    'tree.view': { label: 'Work at the selected node', key: 'Enter' },
    'tree.dissolve': { label: 'Dissolve the node…' },
  }),
  ...onView('family.tree', 'Needs a language selected in the tree', {
    'tree.move': { label: 'Move languages under another…', key: 'M' },
    'tree.group': { label: 'Group languages under a new node…', key: 'G', also: 'subgroup' },
    'tree.rename': { label: 'Rename the language…', key: 'F2' },
    'tree.reconstructed': { label: 'Mark as reconstructed, or as attested', key: 'R' },
    'tree.exclude': { label: 'Leave out of the analysis, or include', key: 'L' },
    'tree.remove': { label: 'Take out of the tree', key: 'Delete' },
  }),
  ...at('family.inferred', {
    'tree.adopt': {
      label: 'Adopt the tree from the cognate sets…',
      needs: 'sets',
      when: 'Needs an inferred tree',
      also: 'infer subgroups phylogeny',
    },
  }),
  ...onView('family.innovations', 'Needs a group that the tree lacks', {
    'tree.acceptGroup': { label: 'Accept the subgroup…' },
  }),
  ...at('correspondences.patterns', {
    'patterns.search': { label: 'Find patterns', needs: 'sets', when: 'Needs patterns' },
    'patterns.suggest': {
      label: 'Use the suggested proto-sounds…',
      needs: 'target',
      when: 'Needs a pattern without a proto-sound',
      also: 'assign drafts',
    },
    'patterns.accept': { label: 'Accept all regular drafts…', needs: 'target', when: 'Needs drafts' },
    'patterns.review': { label: 'Review the drafts', needs: 'target', when: 'Needs drafts' },
    'patterns.renew': {
      label: 'Renew the drafts',
      needs: 'target',
      when: 'Needs drafts that are out of date',
    },
  }),
  ...onView('correspondences.patterns', 'Needs a pattern', {
    'patterns.assign': { label: 'Assign the pattern its proto-sound', key: 'Enter' },
    'patterns.none': { label: 'Assign the pattern no sound' },
    'patterns.split': { label: 'Split the pattern by environment…' },
  }),
  ...onView('correspondences.patterns', 'Needs an assigned pattern', {
    'patterns.takeBack': { label: 'Take back the pattern’s proto-sound' },
  }),
  ...onView('correspondences.patterns', 'Needs a merged pattern', {
    'patterns.separate': { label: 'Separate the merged patterns' },
  }),
  ...onView('correspondences.patterns', 'Needs a split pattern', {
    'patterns.rejoin': { label: 'Rejoin the split pattern' },
  }),
  ...at('correspondences.sounds', {
    'sounds.revise': {
      label: 'Rename, merge or split a proto-sound…',
      needs: 'target',
      when: 'Needs a proto-sound',
      also: 'revise',
    },
  }),
  ...onView('correspondences.tones', 'Needs symbols that look like tones', {
    'tones.declare': { label: 'Declare the likely tones' },
  }),
  ...onView('correspondences.loans', 'Needs an offered loan', {
    'loans.accept': { label: 'Mark the offer as a loan', key: 'Enter' },
    'loans.refuse': { label: 'Refuse the loan, or offer it again', key: 'N' },
  }),
  ...onView('correspondences.affixes', 'Needs an affix, or ticked cognate parts', {
    'affixes.accept': { label: 'Accept the affix or the parts' },
    'affixes.whole': { label: 'Leave the forms whole, or propose again' },
    'affixes.remove': { label: 'Remove the affix' },
  }),
  ...at('correspondences.laws', {
    'laws.draftAll': {
      label: 'Draft sound laws for all languages…',
      needs: 'protoforms',
      when: 'Needs protoforms with reflexes in two languages',
      also: 'rules changes',
    },
    'laws.notation': {
      label: 'Show the notation of sound laws',
      needs: 'target',
      when: 'Needs a daughter language',
    },
  }),
  ...onView('correspondences.laws', 'Needs a language with reflexes of protoforms', {
    'laws.draft': { label: 'Draft the language’s sound laws…' },
  }),
  ...onView('correspondences.laws', 'Needs edited laws', {
    'laws.apply': { label: 'Apply the sound laws', key: 'Ctrl+Enter' },
    'laws.revert': { label: 'Revert to the applied laws' },
  }),
  ...onView('correspondences.laws', 'Needs a rule', {
    'laws.up': { label: 'Move the rule up', key: 'Alt+↑' },
    'laws.down': { label: 'Move the rule down', key: 'Alt+↓' },
  }),
  ...onView('correspondences.offers', 'Needs an offered revision', {
    'offers.preview': { label: 'Preview the revision…', key: 'Enter' },
  }),
  ...at('correspondences.hypotheses', {
    'hypotheses.add': { label: 'New hypothesis', needs: 'target' },
  }),
  ...at('review', {
    'review.waiting': {
      label: 'Show the sets that wait for a protoform',
      needs: 'target',
      also: 'queue reconstruct proposals',
    },
    'review.all': { label: 'Show all sets in Review', needs: 'target', also: 'queue' },
    'review.suspect': { label: 'Show what the audit doubts', needs: 'protoforms', also: 'queue' },
    'review.queue': { label: 'Choose another queue', needs: 'target', also: 'deferred decided imported' },
    'review.search': { label: 'Search the queue', key: '/', needs: 'target' },
    'review.filter': { label: 'Filter and order the queue', needs: 'target', also: 'sort confidence' },
    'review.acceptMany': {
      label: 'Accept many protoforms…',
      needs: 'target',
      when: 'Needs sets in the queue',
      also: 'bulk all',
    },
    'review.audit': {
      label: 'Audit the protoforms…',
      needs: 'protoforms',
      when: 'Waits for the running job',
      also: 'check errors',
    },
  }),
  ...onView('review', 'Needs a set under review', {
    'review.accept': { label: 'Accept the candidate', key: 'A', also: 'protoform' },
    'review.edit': { label: 'Edit or try a protoform', key: 'E' },
    'review.reject': { label: 'Reject the candidate, or reconsider it', key: 'R' },
    'review.defer': { label: 'Defer the set, or take it up again', key: 'D', also: 'skip later' },
    'review.note': { label: 'Write the set’s note', key: 'N' },
    'review.commentary': { label: 'Write the set’s commentary for print', key: 'C' },
    'review.propose': { label: 'Propose again for the set', key: 'P' },
    'review.summary': {
      label: 'Switch between the summary and the table',
      key: 'V',
      also: 'many languages view',
    },
    'review.lexicon': { label: 'Show the set in the Lexicon' },
    'review.align': { label: 'Show the set’s alignment…' },
    'review.copySet': { label: 'Copy the set for Word or LaTeX…' },
    'review.reflexes': { label: 'Find reflexes for the set' },
  }),
  ...onView('review', 'Needs a set that has a protoform', {
    'review.rival': { label: 'Keep the protoform as a rival', key: 'K' },
  }),
  ...at('models.training', {
    'models.settings': { label: 'Train a model…', needs: 'target', also: 'learn neural effort' },
    'models.devices': { label: 'Check the devices…', needs: 'target', also: 'gpu graphics card doctor' },
    'models.update': {
      label: 'Update the model',
      needs: 'target',
      when: 'Needs a trained model, and no running job',
    },
  }),
  ...onView('models.training', 'Needs sets, a proto-language, and no running job', {
    'models.train': { label: 'Start training with these settings' },
  }),
  ...onView('models.training', 'Needs a tree with several nodes, and no running job', {
    'models.trainTree': { label: 'Reconstruct the whole tree' },
  }),
  ...onView('models.training', 'Needs a trained model', {
    'models.use': { label: 'Use this model' },
    'models.remove': { label: 'Remove the model…' },
  }),
  ...at('models.lab', {
    'lab.split': { label: 'New split…', needs: 'protoforms', also: 'folds test' },
    'lab.search': { label: 'Search for good settings…', needs: 'protoforms', also: 'hyperparameters tune' },
    'lab.comparison': { label: 'Show the comparison', needs: 'protoforms', when: 'Needs runs' },
    'lab.runs': { label: 'Show the runs', needs: 'protoforms', when: 'Needs runs' },
    'lab.searches': { label: 'Show the searches', needs: 'protoforms', when: 'Needs runs' },
    'lab.equivalences': {
      label: 'Equivalences…',
      needs: 'protoforms',
      when: 'Needs the comparison of finished runs',
    },
    'lab.tsv': {
      label: 'Export the comparison as TSV…',
      needs: 'protoforms',
      when: 'Needs the comparison of finished runs',
    },
    'lab.latex': {
      label: 'Export the comparison as LaTeX…',
      needs: 'protoforms',
      when: 'Needs the comparison of finished runs',
    },
    'lab.resume': { label: 'Resume the lab', when: 'Needs paused runs' },
    'lab.cancel': { label: 'Cancel all waiting runs…', when: 'Needs waiting runs' },
  }),
  ...onView('models.lab', 'Needs protoforms to score against', {
    'lab.queue': { label: 'Queue runs with these settings' },
  }),
  ...onView('models.lab', 'Needs ticked runs', {
    'lab.remove': { label: 'Remove the runs…' },
  }),
  ...each(
    {
      'publish.pdf': { label: 'Save the book as PDF…', also: 'export print dictionary' },
      'publish.docx': { label: 'Save the book for Word…', also: 'export docx dictionary' },
      'publish.latex': { label: 'Save the book as LaTeX…', also: 'export tex dictionary' },
      'publish.html': { label: 'Save the book as a web page…', also: 'export html dictionary' },
      'publish.find': { label: 'Find a set or a table in the book', key: 'Ctrl+F', also: 'copy word latex' },
    },
    { place: 'publish', needs: 'sets', when: 'Needs sets that the book admits' },
  ),
  ...onView('publish', 'Needs more pages than the preview shows', {
    'publish.earlier': { label: 'Preview earlier pages' },
    'publish.next': { label: 'Preview the next pages' },
  }),
}

export type DesktopCommand = keyof typeof desktopCommands
export type WindowCommand = keyof typeof windowCommands
export type CommandId = Place | WindowCommand | DesktopCommand | keyof typeof screenCommands

export const commands: Table<CommandId> = {
  ...placeCommands,
  ...windowCommands,
  ...screenCommands,
  ...desktopCommands,
}

export const commandIds = Object.keys(commands) as CommandId[]

export const labelOf = (id: CommandId): string => commands[id].label.replace('&', '')
