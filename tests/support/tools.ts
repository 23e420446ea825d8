/** Whether to skip a test for want of a tool that `.ci/run` installs. In CI the test runs, and fails without it. */
export const skipsWithout = (isPresent: boolean) => !isPresent && !process.env.CI
