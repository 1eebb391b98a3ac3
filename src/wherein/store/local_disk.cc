#include "wherein/store/local_disk.h"

#include <algorithm>
#include <array>
#include <memory>

#include "wherein/base/error.h"

#ifdef __APPLE__
#include <sys/mount.h>
#else
#include <mntent.h>
#endif

namespace wherein {
namespace {

std::string FileSystemType(const Path& folder) {
#ifdef __APPLE__
  Path existing = folder;
  while (!std::filesystem::exists(existing)) existing = existing.parent_path();
  struct statfs status{};
  return statfs(existing.c_str(), &status) == 0 ? status.f_fstypename : "";
#else
  const std::unique_ptr<FILE, int (*)(FILE*)> mounts(setmntent("/proc/self/mounts", "r"), endmntent);
  std::string type;
  std::size_t longest = 0;
  mntent mount{};
  std::array<char, 8192> buffer{};
  while (mounts && getmntent_r(mounts.get(), &mount, buffer.data(), buffer.size()) != nullptr) {
    const Path point = mount.mnt_dir;
    // Of two mounts on one point, the later hides the earlier.
    if (point.native().size() >= longest && IsWithin(folder.native(), point.native())) {
      longest = point.native().size();
      type = mount.mnt_type;
    }
  }
  return type;
#endif
}

}  // namespace

bool IsNetworkFileSystem(std::string_view type) {
  // 9p and drvfs are how WSL2 reaches Windows drives.
  constexpr std::array<std::string_view, 22> kTypes{
      "9p",   "afpfs",      "afs",    "beegfs", "ceph", "ceph-fuse", "cifs", "davfs", "drvfs", "gcsfuse", "glusterfs",
      "gpfs", "gvfsd-fuse", "lustre", "nfs",    "nfs4", "rclone",    "s3fs", "smb3",  "smbfs", "sshfs",   "webdav"};
  if (type.starts_with("fuse.")) type.remove_prefix(5);
  return std::ranges::contains(kTypes, type);
}

void RequireLocalDisk(const Path& folder) {
  const std::string type = FileSystemType(folder);
  if (!IsNetworkFileSystem(type)) return;
  Fail(
      "{} is on a network share ({}), where a library can be damaged. Put the library on a local disk with --library; "
      "the photos can stay on the share",
      folder.string(), type);
}

}  // namespace wherein
