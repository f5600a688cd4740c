/** The queue counts each kind only this far, so that reading it costs the same however much waits. */
export const MOST_COUNTED = 100;
/** How many days the chart of use covers. */
export const DAYS_OF_USE = 14;
