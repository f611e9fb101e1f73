cmake_minimum_required(VERSION 3.22)
project(sal_interfaces C CXX)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(action_msgs REQUIRED)

rosidl_generate_interfaces(${PROJECT_NAME} action/Do.action)
ament_export_dependencies(rosidl_default_runtime)
ament_package()
