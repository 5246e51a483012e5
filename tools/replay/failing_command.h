/* A command that fails on a run, and that is asked whether it fails on others in the same way.
 * Use it between interrupt_hold() and interrupt_release(). */
#pragma once

#include "inspect/clip.h"
#include "inspect/run_file.h"

typedef struct FailingCommand FailingCommand;

/* Each clip is saved in a temporary file of the given form. Its path takes the place of every {} in
 * the arguments, or is added to them if they have none. An error if `clip` does not make it fail.
 */
FailingCommand *failing_command_new(char **arguments, RunForm form, const Clip *clip,
                                    Error **error);

/* True if it ends with the same exit status or signal as at first, so that one bug is not swapped
 * for another. False if it is interrupted, and with an error. */
bool failing_command_fails(const FailingCommand *command, const Clip *clip, Error **error);

void failing_command_free(FailingCommand *command);
DEFINE_AUTO(FailingCommand, failing_command_free)
