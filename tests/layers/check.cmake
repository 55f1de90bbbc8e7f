# Fails on an include under ROOT that points up the layers of docs/architecture.md, on a file that is in no
# layer, and on a tool or a game that reaches into the core's sources.
cmake_minimum_required(VERSION 3.25)

# layer(NAME FOLDERS ... HEADERS ...) adds the next layer up. Headers are named as under include/takt.
set(count 0)
function(layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;HEADERS;FILES")
  list(TRANSFORM arg_HEADERS REPLACE "(.+)" "include/takt/\\1.hpp")
  list(TRANSFORM arg_FOLDERS REPLACE "(.+)" "${ROOT}/\\1/*pp")
  set(found "")
  if(arg_FOLDERS)
    file(GLOB_RECURSE found RELATIVE ${ROOT} ${arg_FOLDERS})
  endif()
  foreach(file IN LISTS found arg_HEADERS arg_FILES)
    set(level_of_${file} ${count} PARENT_SCOPE)
    set(layer_of_${file} ${name} PARENT_SCOPE)
  endforeach()
  math(EXPR next "${count} + 1")
  set(count ${next} PARENT_SCOPE)
endfunction()

layer(basics FILES src/exceptions.hpp src/invariant.hpp
  HEADERS defer error executor math phase rules version detail/chunked detail/heap detail/list detail/matcher detail/mix)
layer(arena FOLDERS src/arena HEADERS detail/extent)
layer(scheduler FOLDERS src/scheduler HEADERS detail/awaited detail/clock detail/pause_log detail/wait)
layer(tasks FOLDERS src/heap src/memory src/signals src/tasks
  HEADERS always combinators containers deque digest events function map outside own_heap pool pulse queue random scope signal sum task
          task_handle task_options time unique_ptr unordered_map waits watch
          detail/actor_core detail/deep_copy detail/incoming detail/operators detail/value_digest detail/any_object detail/queue_base
          detail/binding detail/box detail/context detail/forks detail/frozen detail/member detail/owner detail/probe
          detail/promise detail/race detail/running detail/scope_node detail/source detail/spawn detail/world_ref)
layer(world FOLDERS src/inspect src/world
  HEADERS constant inspect observer snapshot takt world detail/fingerprint detail/snapshot_data detail/span detail/validate)
layer(gameplay FOLDERS src/effects src/inbox src/input src/parallel src/scenes src/tbb src/toolkit
  HEADERS action_buffer actors audio bindings canvas controls delivery ease exclusive game gameplay inbox input
          input_mapper music outbox pacer scene scene_library scene_list scene_stack script simulation skip smooth stage
          system tbb toolkit tween
          best checkpoint save_calls save_code seat_request settings
          detail/codec detail/scene_base detail/systems detail/text detail/variable
          camera detail/last_picture
          detail/early_end detail/toggling)
layer(replay FOLDERS src/guard src/replay src/trace src/waveform
  HEADERS check debug divergence heap_guard history input_log reconciler replay rewind rollback session stepper trace
          waveform
          detail/keyframes detail/lineage detail/outcome detail/runs detail/saved_frames)
layer(services
  FOLDERS src/cmath src/enet src/explorer src/json src/net src/saves include/takt/explorer include/takt/net include/takt/saves
  HEADERS explorer json net saves detail/files)
layer(host FOLDERS host inspector)
layer(games FOLDERS games starter)

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/include/*pp ${ROOT}/src/*pp ${ROOT}/host/*pp ${ROOT}/inspector/*pp
     ${ROOT}/games/*pp ${ROOT}/starter/*pp)
foreach(file IN LISTS files)
  if(NOT DEFINED level_of_${file})
    message(SEND_ERROR "${file} is in no layer. Name it in ${CMAKE_CURRENT_LIST_FILE}.")
    continue()
  endif()
  file(STRINGS ${ROOT}/${file} includes REGEX "^ *# *include")
  list(TRANSFORM includes REPLACE "^[^<\"]*[<\"]([^>\"]+).*" "\\1")
  foreach(name IN LISTS includes)
    foreach(folder IN ITEMS include src host/include inspector/include games)
      set(target ${folder}/${name})
      if(NOT DEFINED level_of_${target})
        continue()
      elseif(${level_of_${target}} GREATER ${level_of_${file}})
        message(SEND_ERROR "${file} (${layer_of_${file}}) includes ${target} (${layer_of_${target}}).")
      elseif(folder STREQUAL "src" AND NOT file MATCHES "^src/")
        message(SEND_ERROR "${file} includes ${target}, which is private to the core.")
      endif()
    endforeach()
  endforeach()
endforeach()
