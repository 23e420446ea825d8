import { findSystem, systems } from '../models/registry.ts'

export function describeSystems(): { name: string; description: string }[] {
  return systems.map(({ name, description }) => ({ name, description }))
}

/** Refuses an unknown system before a worker is started for it. */
export function checkSystem(name: string): void {
  findSystem(name)
}
