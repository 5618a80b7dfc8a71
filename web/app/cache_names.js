// Several sites may share a host, and so its caches. Each names its own by its folder.

export const cachePrefix = () => `regicide ${new URL(".", location.href)} `;

/** The pages and the solver, which the service worker keeps. */
export const filesCache = () => `${cachePrefix()}files`;

/** The list of days and the days, which the page keeps. */
export const daysCache = () => `${cachePrefix()}days`;
