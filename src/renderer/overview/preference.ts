const name = 'opens-on-overview'

/** Whether a project opens on its Overview, and not at its forms. It holds for this computer. */
export const opensOnOverview = (): boolean => localStorage.getItem(name) !== 'false'

export function openOnOverview(does: boolean): void {
  localStorage.setItem(name, String(does))
}
