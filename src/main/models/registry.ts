import { UserError } from '../../core/errors.ts'
import { correspondence } from './correspondence/system.ts'
import type { System } from './types.ts'
import { urform } from './urform/system.ts'

/** The systems on offer, the default first. Each loads its code only when it trains or loads a model. */
export const systems: readonly System[] = [urform, correspondence]

export function findSystem(name: string): System {
  const system = systems.find((each) => each.name === name)
  if (system) return system
  throw new UserError(
    `There is no system called "${name}". The systems are: ${systems.map((each) => each.name).join(', ')}.`,
  )
}
