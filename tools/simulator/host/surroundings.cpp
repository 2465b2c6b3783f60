#include "host/surroundings.hpp"

#include <dlfcn.h>
#include <unwind.h>

namespace sim::host {

Surroundings surroundings_of(Address address, Address load_address) {
  struct Walk {
    Surroundings found;
    std::size_t depth = 0;
  } walk{{address, heap_block_at(address), load_address}};
  if (walk.found.block.start != 0) return walk.found;

  Dl_info file{};
  walk.found.may_be_variable = dladdr(reinterpret_cast<void*>(address), &file);
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* any) {
        auto& [found, depth] = *static_cast<Walk*>(any);
        // The unwinder gives each frame the base of the one that it has called.
        const Address base = _Unwind_GetCFA(context);
        if (depth > 0) found.frames[depth - 1].base = base;
        if (found.address > reinterpret_cast<Address>(any) && found.address < base)
          found.may_be_variable = 1;
        if (depth == found.frames.size()) return _URC_END_OF_STACK;
        found.frames[depth++].instruction = _Unwind_GetIP(context) - 1 - found.load_address;
        return _URC_NO_REASON;
      },
      &walk);
  return walk.found;
}

}  // namespace sim::host
