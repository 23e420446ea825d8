/** The order of a set's members: the preferred form first, and rejected protoforms last. */
export const memberOrder = `status = 'rejected', status = 'draft', preferred DESC, id`
