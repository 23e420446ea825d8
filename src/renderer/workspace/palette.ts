import { type CommandId, commandIds, commands, labelOf } from '../../shared/workspace/commands.ts'
import { nameOfPlace, type Place, places } from '../../shared/workspace/screens.ts'
import type { Searchable } from '../../shared/workspace/search.ts'
import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCommands } from './commands.ts'

export interface PaletteEntry extends Searchable {
  /** Where it leads or acts. */
  where: string
  key?: string
  obstacle?: string | false
  run(): unknown
}

/** Every command, node, language and recent project. Those of the screen in view come first, and those that cannot be used last. */
export function paletteEntries(): PaletteEntry[] {
  const workspace = useWorkspace()
  const { run, obstacleTo, isAt } = useCommands()

  function entryOf(id: CommandId): PaletteEntry {
    const { key, place, also = '', isOnView } = commands[id]
    const destination = id in places && places[id as Place]
    const where = destination
      ? `Go to ${destination.tab ? `a tab of ${nameOfPlace(destination.screen)}` : 'the screen'}`
      : place
        ? `${isOnView && !isAt(place) ? 'Leads to ' : ''}${nameOfPlace(place)}`
        : ''
    const home = destination ? destination.screen : place
    const words = `${also} ${home ? nameOfPlace(home) : ''}`
    return { label: labelOf(id), where, also: words, key, obstacle: obstacleTo(id), run: () => run(id) }
  }

  function rankOf(id: CommandId): number {
    const { place, isOnView } = commands[id]
    return !place ? 1 : isAt(place) ? 0 : isOnView ? 3 : 2
  }

  const nodes = workspace.family.nodes.map(({ id, name }) => ({
    label: `Work at ${name}`,
    where: 'Node',
    also: 'go to node',
    obstacle: id === workspace.target?.id && 'Already in view',
    run: () => workspace.view(id),
  }))
  const languages = workspace.family.languages.map(({ id, name }) => ({
    label: `Show the forms of ${name}`,
    where: nameOfPlace('lexicon.dictionary'),
    also: 'language dictionary',
    run: () => Object.assign(workspace, { languageInView: id, screen: 'lexicon' }),
  }))
  const recent = (workspace.state?.recent ?? [])
    .filter(({ path }) => path !== workspace.project?.path)
    .map(({ name, path }) => ({
      label: `Open ${name}`,
      where: 'Recent project',
      also: 'recent project',
      run: () => ask('project.openRecent', path),
    }))
  const entries: PaletteEntry[] = [
    ...commandIds
      .filter((id) => id !== 'palette')
      .sort((one, other) => rankOf(one) - rankOf(other))
      .map(entryOf),
    ...nodes,
    ...languages,
    ...recent,
  ]
  return entries.sort((one, other) => Number(Boolean(one.obstacle)) - Number(Boolean(other.obstacle)))
}
