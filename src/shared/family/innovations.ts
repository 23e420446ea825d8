import { z } from 'zod'
import type { Innovation } from '../../core/family/innovations/innovation.ts'
import type { Placement } from '../../core/family/innovations/placement.ts'
import type { Subgroup } from '../../core/family/innovations/subgroups.ts'
import type { EditResult } from '../lexicon/contract.ts'
import { id, nothing, request, typed } from '../request.ts'

/** Here languages go by their ids. */
export interface SubgroupView extends Subgroup {
  /** The languages with little data that share more of its evidence than they lack. */
  possible: number[]
  placement: Placement
}

export interface SharedInnovations {
  /** In the order of each innovation's observations: groups lie together, and the `sparse` come last. */
  languages: number[]
  /** Those with too little data to be put in a group. */
  sparse: number[]
  /** How many sets have an accepted protoform. */
  protoforms: number
  innovations: Innovation[]
  /** The best first. */
  subgroups: SubgroupView[]
  setNames: Record<number, string>
}

/** Languages that have one parent. */
const children = z.array(id).min(2).max(1000)

export const innovationRequests = {
  'innovations.find': request(nothing).answers<SharedInnovations>(),
  /** The rules that accepting a group would move up. */
  'innovations.commonLaws': request(children).answers<string[]>(),
  'innovations.accept': request(z.object({ children, name: typed })).answers<EditResult>(),
}
