/** `page` is the page of the manual that Help opens there. */
interface Titled {
  label: string
  page: string
}

/** In the order of their tabs. `digit` is the shortcut. */
export const screenNames = {
  overview: { label: 'Overview', digit: 8, page: 'window.md#the-overview' },
  lexicon: { label: 'Lexicon', digit: 1, page: 'lexicon.md' },
  cognates: { label: 'Cognates', digit: 6, page: 'cognates.md' },
  family: { label: 'Family', digit: 5, page: 'family.md' },
  correspondences: { label: 'Correspondences', digit: 2, page: 'correspondences.md' },
  review: { label: 'Review', digit: 3, page: 'reviewing.md#review-the-proposals' },
  models: { label: 'Models', digit: 4, page: 'reviewing.md#train-a-model' },
  publish: { label: 'Publish', digit: 7, page: 'dictionary.md' },
} satisfies Record<string, Titled & { digit: number }>

export type Screen = keyof typeof screenNames
export const screenOrder = Object.keys(screenNames) as Screen[]

/** The screens that have tabs of their own. */
export const tabNames = {
  lexicon: {
    sets: { label: 'Cognate sets', page: screenNames.lexicon.page },
    dictionary: { label: 'Dictionaries', page: 'dictionaries.md' },
  },
  cognates: {
    group: { label: 'Group forms', page: screenNames.cognates.page },
    check: { label: 'Check sets', page: 'cognates.md#check-sets' },
    find: { label: 'Search all meanings', page: 'searching.md' },
  },
  family: {
    tree: { label: 'Tree', page: screenNames.family.page },
    inferred: { label: 'From cognates', page: 'family.md#finding-the-subgroups' },
    innovations: { label: 'Shared innovations', page: 'family.md#finding-the-subgroups' },
  },
  correspondences: {
    patterns: { label: 'Patterns', page: screenNames.correspondences.page },
    sounds: { label: 'Proto-sounds', page: 'correspondences.md#proto-sounds' },
    tones: { label: 'Tones', page: 'tones.md' },
    irregular: { label: 'Irregular forms', page: 'correspondences.md#irregular-forms' },
    loans: { label: 'Loans', page: 'loans.md' },
    affixes: { label: 'Roots and affixes', page: 'morphology.md' },
    laws: { label: 'Sound laws', page: 'sound-laws.md' },
    offers: { label: 'Offered revisions', page: 'offered-revisions.md' },
    hypotheses: { label: 'Hypotheses', page: 'revising.md' },
  },
  models: {
    training: { label: 'Training', page: screenNames.models.page },
    lab: { label: 'Lab', page: 'lab.md' },
  },
} satisfies Partial<Record<Screen, Record<string, Titled>>>

export type Tabbed = keyof typeof tabNames
export type TabOf<Name extends Tabbed> = keyof (typeof tabNames)[Name] & string

/** Where the user can be: on a screen, or on one of its tabs. */
export type Place = Screen | { [Name in Tabbed]: `${Name}.${TabOf<Name>}` }[Tabbed]

export const places = Object.fromEntries(
  screenOrder.flatMap((screen) => [
    [screen, { ...screenNames[screen], screen }],
    ...Object.entries<Titled>(tabNames[screen as Tabbed] ?? {}).map(([tab, titled]) => [
      `${screen}.${tab}`,
      { ...titled, screen, tab },
    ]),
  ]),
) as Record<Place, Titled & { screen: Screen; tab?: string }>

/** Whether a place is the other, or one of its tabs. */
export function isWithin(place: Place, other: Place): boolean {
  return place === other || places[place].screen === other
}

/** "Family › From cognates". */
export function nameOfPlace(place: Place): string {
  const { screen, tab, label } = places[place]
  return tab ? `${screenNames[screen].label} › ${label}` : label
}
