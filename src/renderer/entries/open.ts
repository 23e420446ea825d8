import { ask } from '../app/api.ts'
import { useWorkspace } from '../app/workspace.ts'

/** Shows one language's forms: the `wanted` one's, else those of the first that has a dictionary. */
export async function showLanguage(wanted?: number): Promise<void> {
  const workspace = useWorkspace()
  const dictionaries = await workspace.query(() => ask('entries.dictionaries'))
  workspace.languageInView =
    wanted ??
    dictionaries?.[0]?.language ??
    (workspace.daughters[0] ?? workspace.project?.languages[0])?.id ??
    null
}
