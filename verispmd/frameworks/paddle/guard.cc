// Gives what a rule allocates margins filled with a known byte, apart from the process's own heap. A write
// just outside a block then harms nothing and can be seen, and a read there gives the same on every run.

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

constexpr size_t kMargin = 64, kArenaBytes = 64 << 20, kMaxBlocks = kArenaBytes / (2 * kMargin);

struct Block {
  char* data;
  size_t size;
  bool freed;

  char* end() const { return data + (size + 15) / 16 * 16 + kMargin; }
};

alignas(16) char arena[kArenaBytes];
Block blocks[kMaxBlocks];  // in the order of their addresses
size_t count, first_of_watch;
char filler;
thread_local bool watching;

void* allocate(size_t size) {
  char* start = count ? blocks[count - 1].end() : arena;
  size_t room = arena + kArenaBytes - start;
  if (!watching || room < 3 * kMargin || size > room - 3 * kMargin) {
    if (void* plain = std::malloc(size)) return plain;
    throw std::bad_alloc();
  }
  const Block& block = blocks[count++] = {start + kMargin, size, false};
  std::memset(start, filler, block.end() - start);
  return block.data;
}

void release(void* pointer) {
  if (pointer < arena || pointer >= arena + kArenaBytes) return std::free(pointer);
  auto is_before = [](const Block& block, void* data) { return block.data < data; };
  std::lower_bound(blocks, blocks + count, pointer, is_before)->freed = true;
}

bool is_untouched(const char* from, const char* to) {
  return *from == filler && std::memcmp(from, from + 1, to - from - 1) == 0;
}

// Sends the calls of `name` that are made by the library around `address` to `replacement`.
bool redirect(void* address, const char* name, void* replacement) {
  Dl_info info;
  link_map* library;
  if (!dladdr1(address, &info, reinterpret_cast<void**>(&library), RTLD_DL_LINKMAP)) return false;
  uintptr_t tables[DT_NUM] = {};
  for (const ElfW(Dyn)* entry = library->l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag < DT_NUM) tables[entry->d_tag] = entry->d_un.d_ptr;
  }
  const auto* symbols = reinterpret_cast<ElfW(Sym)*>(tables[DT_SYMTAB]);
  const auto* names = reinterpret_cast<char*>(tables[DT_STRTAB]);
  const auto* slots = reinterpret_cast<ElfW(Rela)*>(tables[DT_JMPREL]);
  for (size_t k = 0; k < tables[DT_PLTRELSZ] / sizeof *slots; ++k) {
    if (std::strcmp(names + symbols[ELF64_R_SYM(slots[k].r_info)].st_name, name)) continue;
    uintptr_t slot = library->l_addr + slots[k].r_offset, page = getpagesize();
    if (mprotect(reinterpret_cast<void*>(slot / page * page), page, PROT_READ | PROT_WRITE)) return false;
    *reinterpret_cast<void**>(slot) = replacement;
    return true;
  }
  return false;
}

}  // namespace

extern "C" bool watch_library(void* any_rule) {
  return redirect(any_rule, "_Znwm", reinterpret_cast<void*>(allocate));
}

// Any library may delete a block, but each of them does so through the C++ runtime's one call of free.
extern "C" bool install(void* any_rule) {
  void* runtime = reinterpret_cast<void*>(static_cast<void (*)(void*)>(::operator delete));
  return redirect(runtime, "free", reinterpret_cast<void*>(release)) &&
         redirect(runtime, "_Znwm", reinterpret_cast<void*>(allocate)) && watch_library(any_rule);
}

extern "C" void begin_watch(int byte) {
  while (count && blocks[count - 1].freed) --count;
  first_of_watch = count;
  filler = static_cast<char>(byte);
  watching = true;
}

// The worst that became of a margin: guard.py names the three levels.
extern "C" int end_watch() {
  watching = false;
  int damage = 0;
  for (const Block* block = blocks + first_of_watch; block < blocks + count; ++block) {
    const char *data = block->data, *header = data - sizeof(size_t);
    if (!is_untouched(header, data) || !is_untouched(data + block->size, block->end())) return 2;
    if (!is_untouched(data - kMargin, header)) damage = 1;
  }
  return damage;
}
