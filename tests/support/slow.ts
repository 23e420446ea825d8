/** Whether the slow tests run too. */
export const withSlow = Boolean(process.env.URFORM_SLOW)
