/* The objects that `admin` prints with --json, and that /moderate shows. Times are in ISO 8601. */
#pragma once

#include "admin/evidence.h"
#include "os/json.h"
#include "store/admin_reader.h"
#include "store/reports.h"

json_t *admin_player_to_json(const StorePlayer *player);
json_t *admin_listed_player_to_json(const StoreListedPlayer *row);
json_t *admin_run_to_json(const StoreRow *row, bool removed);
/* As a run, with how close it is; null if none was compared. */
json_t *admin_closest_to_json(const ClosestRun *closest);
json_t *admin_report_to_json(const StoreReport *row);
json_t *admin_act_to_json(const StoreLoggedAct *act);

/* The word for each ReportReason. */
extern const char *const admin_report_reasons[REPORT_REASON_COUNT];
