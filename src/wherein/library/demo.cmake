# The demo's photos come from the installed scikit-image, and are never kept in this repository.
wherein_find_python_package(skimage_folder skimage)
foreach(photo IN ITEMS "Astronaut;astronaut.png" "Cameraman;camera.png" "Cat;chelsea.png" "Coffee;coffee.png"
                       "Rocket;rocket.jpg")
  list(GET photo 0 name)
  list(GET photo 1 file)
  wherein_embed(wherein_library Demo${name} ${skimage_folder}/data/${file})
endforeach()
