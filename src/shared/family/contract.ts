import { id, request } from '../request.ts'

export const familyRequests = {
  /** Brings a node into view. It is remembered for the project, but is no step of its history. */
  'family.view': request(id).answers<void>(),
}
