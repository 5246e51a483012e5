#include "os/disk.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

DiskSpace disk_space(const char *path) {
    struct statvfs disk;
    if (statvfs(path, &disk) != 0 || disk.f_blocks == 0) {
        return (DiskSpace){INT64_MAX, INT64_MAX};
    }
    return (DiskSpace){(uint64_t)disk.f_blocks * disk.f_frsize,
                       (uint64_t)disk.f_bavail * disk.f_frsize};
}

bool disk_occupy(const char *path, uint64_t bytes) {
    uint64_t before = disk_occupied(path);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (file < 0) {
        return false;
    }
    bool fits = bytes <= before || posix_fallocate(file, 0, (off_t)bytes) == 0;
    bool resized = ftruncate(file, (off_t)(fits ? bytes : before)) == 0;
    close(file);
    return fits && resized;
}

uint64_t disk_occupied(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}
