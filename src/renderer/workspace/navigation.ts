import { defineStore, storeToRefs } from 'pinia'
import { computed, type Ref } from 'vue'
import { type Place, places, type Screen, type Tabbed, type TabOf } from '../../shared/workspace/screens.ts'
import { useWorkspace } from '../app/workspace.ts'
import { useCognatesScreen } from '../cognates/tab.ts'
import { useCorrespondences } from '../correspondences/state.ts'
import { showLanguage } from '../entries/open.ts'
import { useFamilyScreen } from '../family/state.ts'
import { useLab } from '../lab/state.ts'

/** The screen and the tab in view, and the way to any other. */
export const useNavigation = defineStore('navigation', () => {
  const workspace = useWorkspace()
  const lab = useLab()

  const tabs: Partial<Record<Screen, Ref<string>>> = {
    lexicon: computed<TabOf<'lexicon'>>({
      get: () => (workspace.languageInView ? 'dictionary' : 'sets'),
      set: (tab) => (tab === 'sets' ? (workspace.languageInView = null) : void showLanguage()),
    }),
    cognates: storeToRefs(useCognatesScreen()).tab,
    family: storeToRefs(useFamilyScreen()).tab,
    correspondences: storeToRefs(useCorrespondences()).tab,
    models: computed<TabOf<'models'>>({
      get: () => (lab.shown ? 'lab' : 'training'),
      set: (tab) => (lab.shown = tab === 'lab'),
    }),
  } satisfies { [Name in Tabbed]: Ref<TabOf<Name>> }

  /** Null while no project is open. */
  const here = computed(() => {
    const tab = tabs[workspace.screen]?.value
    return workspace.project && ((tab ? `${workspace.screen}.${tab}` : workspace.screen) as Place)
  })

  function go(place: Place): void {
    const { screen, tab } = places[place]
    if (tab && tabs[screen]!.value !== tab) tabs[screen]!.value = tab
    workspace.screen = screen
  }

  return { here, go }
})
