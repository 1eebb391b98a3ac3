wherein_module(search USES scene lexicon)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Postings and region codes count bits. Every CPU that OpenVINO runs on has the instruction.
  target_compile_options(wherein_search PRIVATE -mpopcnt)
endif()
wherein_embed(wherein_search UsualMeaning usual_meaning.txt)
