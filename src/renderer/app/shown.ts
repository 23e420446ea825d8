import { type ComponentInternalInstance, getCurrentInstance, onActivated, onDeactivated, ref } from 'vue'

/** Tells whether the calling component is shown. Screens and tabs are kept alive while hidden. */
export function useIsShown(): () => boolean {
  const shown = ref(!isHidden(getCurrentInstance()))
  onActivated(() => (shown.value = true))
  onDeactivated(() => (shown.value = false))
  return () => shown.value
}

/** A hidden screen goes on rendering, so a component may be hidden from the start. */
function isHidden(component: ComponentInternalInstance | null): boolean {
  return component !== null && (component.isDeactivated || isHidden(component.parent))
}
