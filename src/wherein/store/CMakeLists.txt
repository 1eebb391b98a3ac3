find_package(SQLiteCpp REQUIRED)
wherein_module(store USES model LINKS SQLiteCpp)
