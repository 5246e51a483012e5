#include "core/monitor/play_report.h"

#include <glib.h>

void play_report_write(ByteWriter *writer, const ServerStatus *status, uint64_t online,
                       uint64_t live_runs) {
    bytes_write_varint(writer, online);
    bytes_write_varint(writer, live_runs);
    for (size_t i = 0; i < status->climber_count; i++) {
        const Climber *climber = &status->climbers[i];
        bytes_write_string(writer, climber->name);
        bytes_write_string(writer, climber->board);
        bytes_write_varint(writer, (uint32_t)climber->result.height_px);
        bytes_write_varint(writer, climber->result.ticks);
    }
}

void play_report_add(ServerStatus *status, const char *prefix, ByteReader report) {
    status->online_elsewhere += bytes_read_varint(&report, UINT32_MAX);
    status->live_runs_elsewhere += bytes_read_varint(&report, UINT32_MAX);
    while (status->climber_count < MONITOR_CLIMBERS && !report.failed) {
        Climber climber = {0};
        bytes_read_string(&report, climber.name, sizeof climber.name);
        bytes_read_string(&report, climber.board, sizeof climber.board);
        climber.result.height_px = (int32_t)bytes_read_varint(&report, UINT32_MAX);
        climber.result.ticks = (uint32_t)bytes_read_varint(&report, UINT32_MAX);
        g_strlcpy(climber.server, prefix, sizeof climber.server);
        if (!report.failed) {
            status->climbers[status->climber_count++] = climber;
        }
    }
}
