/* The logs of capture tools that are not quite tables. */
#pragma once

/* Rewrites Afterburner's or Unreal's log as a plain table, with each row on the line that it had.
 * Any other text is returned as it is. */
char *capture_as_table(char *text);
