const hasAllTools = Boolean(process.env.CI) && process.platform === 'linux'

/** Whether to skip a test for want of a tool that `.ci/run` installs. There the test runs, and fails without it. */
export const skipsWithout = (isPresent: boolean) => !isPresent && !hasAllTools
